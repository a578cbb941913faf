"""The founding threads' own numbers. Where a thread gives no limits, they are plausible ones."""

import json

import pytest

import support
from documents import real_run, with_second_device


def device(version, group, sides, local_bytes=32768, bits=64, **more):
    limits = {
        "max_work_group_size": group,
        "max_work_item_sizes": sides,
        "local_mem_size": local_bytes,
        "address_bits": bits,
    }
    return {
        "version": f"OpenCL {version} ",
        "limits": limits,
        "platform": {"name": "Vendor"},
        **more,
    }


APPLE_CPU = device("1.2", 1024, [1024, 1, 1])
RADEON = device("1.2", 256, [256, 256, 256])
AMD_CPU = device("1.1", 1024, [1024, 1024, 1024])
HD_4000 = device("1.2", 512, [512, 512, 512])
TESLA = device("1.0", 512, [512, 512, 64], 16383, 32)


@pytest.fixture
def explain(save):
    def ask(document, words):
        options = words.split() if isinstance(words, str) else words
        path = save(document if "devices" in document else real_run(**document))
        shown = support.clcanary("explain", "--from", path, *options, CLCANARY_LOADER="none")
        answer = json.loads(support.clcanary("explain", "--from", path, *options, "--json").stdout)
        assert shown.returncode == (not all(found["valid"] for found in answer["devices"]))
        return answer["devices"][0], shown.stdout

    return ask


@pytest.mark.parametrize(
    ("limits", "words", "broken", "says"),
    [
        (
            APPLE_CPU,
            "--global 512,500 --local 256,1 --kernel-limit 128",
            ["ND-KERNEL-MAX"],
            "256 items is above the kernel's limit of 128",
        ),
        (RADEON, "--global 512,500 --local 256,1", [], "own group limit may be lower"),
        (RADEON, "--global 512,500", [], "makes every local id 0"),
        (RADEON, "--global 10007", [], "get_local_id(0) will be 0"),
        (RADEON, "--global 64,64 --local 16,16", [], "valid"),
        (
            RADEON,
            "--global 64,64 --local 32,32",
            ["ND-DEVICE-MAX"],
            "Nearest valid local sizes: 16x16",
        ),
        (
            APPLE_CPU,
            "--global 256 --local 256 --kernel-limit 128",
            ["ND-KERNEL-MAX"],
            "Nearest valid local sizes: 128,",
        ),
        (
            APPLE_CPU,
            "--global 64,64 --local 8,8",
            ["ND-ITEM-MAX"],
            "expect CL_INVALID_WORK_ITEM_SIZE (-55)",
        ),
        (HD_4000, "--global 7200000000 --local 360", [], "2^31 items or more"),
        (
            HD_4000,
            "--global -1389934592 --local 360",
            ["ND-DIVISIBLE"],
            "an int has probably overflowed",
        ),
        (HD_4000, "--global 18446744071562068200 --local 1", [], "is the int -2147483416"),
        (TESLA, "--global 96,96 --local 16,16 --local-bytes 4128", [], "valid"),
        (
            TESLA,
            "--global 96,96 --local 32,32 --local-bytes 16416",
            ["ND-DEVICE-MAX", "LM-OVER"],
            "needs 16416 bytes of local memory and the device has 16383",
        ),
        (
            TESLA,
            "--global 96,96 --local 24,24 --local-bytes 9248",
            ["ND-DEVICE-MAX"],
            "576 items is above the device's limit of 512",
        ),
        (TESLA, "--global 1,1", [], "valid"),
        (
            TESLA,
            "--global 7200000000",
            ["ND-GLOBAL-RANGE"],
            "does not fit the device's 32-bit size_t",
        ),
        (AMD_CPU, "--global 558,328 --local 2,2", [], "valid"),
        (AMD_CPU, "--global 558,328 --local 2,41", [], "valid"),
        (AMD_CPU, "--global 558,328 --local 4,4", ["ND-DIVISIBLE"], "558 is not a multiple of 4"),
        (
            AMD_CPU,
            "--global 558,328 --local 4,4 --offset 2,0",
            ["ND-DIVISIBLE"],
            "if (get_global_id(0) >= 560) return;",
        ),
        (AMD_CPU, "--global 2,2,2,2", ["ND-DIM"], "not 4"),
    ],
)
def test_founding_threads(limits, words, broken, says, explain):
    answer, shown = explain(limits, words)
    assert (answer["broken_rules"], answer["valid"]) == (broken, not broken)
    assert says in shown


def test_the_first_listed_device_is_pointed_out(explain):
    document = with_second_device(
        real_run(**device("1.2", 128, [128, 1, 1]), name="Intel CPU"),
        **RADEON,
        name="Radeon",
        first_listed=False,
    )
    assert (
        "valid on Radeon but not on Intel CPU, the first device"
        in explain(document, "--global 512,500 --local 256,1")[1]
    )


def test_a_known_issue_that_the_launch_would_meet_is_mentioned(explain):
    nvidia = {
        **device("3.0", 1024, [1024, 1024, 64]),
        "platform": {"name": "NVIDIA CUDA"},
        "driver_version": "580.178.04",
    }
    assert "nvidia-global-size-is-an-int" in explain(nvidia, "--global 2147483880 --local 180")[1]
    assert "Known issue" not in explain(nvidia, "--global 2147483520 --local 180")[1]


@pytest.mark.parametrize(
    "typed", ["558,328", "558x328", "[558, 328]", "(558 328)", "{558,328,}", "558 \u00d7 328"]
)
def test_sizes_are_read_as_people_type_them(typed, explain):
    assert explain(AMD_CPU, ["--global", typed, "--local", "4X4"])[0]["rounded_up"]["global"] == [
        560,
        328,
    ]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--global 1,024", "write 1024 and not 1,024"),
        ("--global 1.5", "expected whole numbers"),
        ("--global 8,8 --local 4", "one for each dimension"),
        ("--local 4", "needs --global"),
        ("-9998", "no error code -9998"),
        ("CL_INVALID_WORKGROUP_SIZE", "Did you mean 'CL_INVALID_WORK_GROUP_SIZE'"),
    ],
)
def test_a_mistake_gets_a_message(words, says):
    done = support.clcanary("explain", *words.split())
    assert (done.returncode, says in done.stderr) == (2, True)


def test_a_code_lists_its_causes_and_cases():
    (shown,) = {
        support.clcanary("explain", word).stdout
        for word in ("-54", "CL_INVALID_WORK_GROUP_SIZE", "invalid_work_group_size")
    }
    assert "ND-DIVISIBLE" in shown
    assert "work-group/above-kernel-limit" in shown


def test_every_code_has_a_meaning_of_its_own():
    codes = [*range(0, -20, -1), *range(-30, -73, -1), -1001, -1138, -9999]
    answers = [json.loads(support.clcanary("explain", code, "--json").stdout) for code in codes]
    assert [answer["code"] for answer in answers] == codes
    assert len({answer["causes"][0]["text"] for answer in answers}) == len(codes)


@pytest.mark.parametrize(
    ("word", "says"),
    [
        ("-5", "an earlier kernel that went out of bounds"),
        ("-30", "beyond the buffer"),
        ("-52", "clSetKernelArg"),
        ("nd-divisible", "work-group/indivisible"),
        ("barrier/transform-in-place", "Rule C-BARRIER"),
        ("barrier/transform-in-place", "Workaround: Set POCL_WORK_GROUP_METHOD=cbs"),
    ],
)
def test_codes_rules_and_cases_are_explained(word, says):
    assert says in support.clcanary("explain", word).stdout


CLINFO = """\
Number of platforms                               1
  Platform Name                                   Apple
  Platform Version                                OpenCL 1.2 (Jun  8 2020 17:36:15)

  Platform Name                                   Apple
Number of devices                                 2
  Device Name                                     Some CPU
  Device Version                                  OpenCL 1.2
  Driver Version                                  1.1
  Device Type                                     CPU
  Max work item sizes                             1024x1x1
  Max work group size                             1024
  Address bits                                    64, Little-Endian
  Local memory size                               32768 (32KiB)

  Device Name                                     Some GPU
  Device Version                                  OpenCL 1.2
  Driver Version                                  1.2 (Aug  7 2020 15:44:49)
  Device Type                                     GPU
  Max work item sizes                             256x256x256
  Max work group size                             256
  Max work group size (AMD)                       1024
  Address bits                                    32, Little-Endian
  Local memory size                               32768 (32KiB)

NULL platform behavior
    Platform Name                                 Apple
    Device Name                                   Some CPU
"""
RAW_CLINFO = """\
[APL/*]   CL_PLATFORM_NAME                Apple
[APL/0]   CL_DEVICE_NAME                  Some CPU
[APL/0]   CL_DEVICE_VERSION               OpenCL 1.2
[APL/0]   CL_DEVICE_MAX_WORK_ITEM_SIZES   1024 1 1
[APL/0]   CL_DEVICE_MAX_WORK_GROUP_SIZE   1024
[APL/1]   CL_DEVICE_NAME                  Some GPU
[APL/1]   CL_DEVICE_VERSION               OpenCL 1.2
[APL/1]   CL_DEVICE_MAX_WORK_ITEM_SIZES   256 256 256
[APL/1]   CL_DEVICE_MAX_WORK_GROUP_SIZE   256
[APL/1]   CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD   1024
"""
AMD_DEVICE = """\
  Device Type:\t\t CL_DEVICE_TYPE_{0}
  Max work items dimensions:\t 3
    Max work items[0]:\t\t {1}
    Max work items[1]:\t\t {2}
    Max work items[2]:\t\t {2}
  Max work group size:\t\t {1}
  Name:\t\t\t Some {0}
  Version:\t\t\t OpenCL 1.2
"""


@pytest.mark.parametrize(
    "pasted",
    [
        CLINFO.encode(),
        CLINFO.replace("\n", "\r\n").encode("utf-16"),
        "\n".join("> " + " ".join(line.split()) for line in CLINFO.splitlines()).encode(),
        RAW_CLINFO.encode(),
        (AMD_DEVICE.format("CPU", 1024, 1) + AMD_DEVICE.format("GPU", 256, 256)).encode(),
    ],
    ids=["plain", "saved on Windows", "quoted in a forum", "raw", "AMD's"],
)
def test_a_pasted_clinfo_stands_for_its_devices(pasted, tmp_path):
    (tmp_path / "clinfo.txt").write_bytes(pasted)

    def broken_rules(local):
        words = (
            "--global",
            "1024x1024",
            "--local",
            local,
            "--from",
            tmp_path / "clinfo.txt",
            "--json",
        )
        answer = json.loads(support.clcanary("explain", *words).stdout)
        return {device["name"]: device["broken_rules"][:1] for device in answer["devices"]}

    assert broken_rules("16x16") == {"Some CPU": ["ND-ITEM-MAX"], "Some GPU": []}
    assert broken_rules("256x2")["Some GPU"] == ["ND-DEVICE-MAX"]


@pytest.mark.parametrize(
    ("text", "says"), [(CLINFO[:520], "'Max work group size' is missing"), ("Hello", "neither")]
)
def test_a_paste_that_is_cut_short_is_refused(text, says, tmp_path):
    (tmp_path / "clinfo.txt").write_text(text)
    done = support.clcanary("explain", "--global", "8", "--from", tmp_path / "clinfo.txt")
    assert (done.returncode, says in done.stderr, "clinfo.txt" in done.stderr) == (2, True, True)


def test_a_kernel_gives_its_real_limits_and_is_never_launched(driver, tmp_path):
    source = tmp_path / "mine.cl"
    source.write_text(
        "// kernel void decoy(void)\n__kernel __attribute__((reqd_work_group_size(SIDE, 1, 1)))\n"
        "void mine(global int *out, local int *tile) "
        "{ tile[*out] = 1; barrier(CLK_LOCAL_MEM_FENCE); *out = *tile; }"
    )
    words = (
        "explain",
        "--driver",
        driver("crashes=launch barrier-limit=64"),
        "--kernel",
        source,
        "--global",
        "256",
        "--local",
        "128",
    )
    answer = json.loads(
        support.clcanary(
            *words, "--options", "-D SIDE=32", "--local-arg", "1=40000", "--json"
        ).stdout
    )["devices"][0]
    assert sorted(answer["broken_rules"]) == ["LM-OVER", "ND-KERNEL-MAX", "ND-REQD-MISMATCH"]
    assert answer["kernel"] == {
        "group_limit": 64,
        "local_bytes": 40000,
        "required_size": [32, 1, 1],
    }
    unbuilt = support.clcanary(*words)
    assert (unbuilt.returncode, "undeclared identifier 'SIDE'" in unbuilt.stdout) == (2, True)
