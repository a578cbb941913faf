"""Apple's branches, run on Linux against stand-ins for the system and for four of its devices."""

import json
import subprocess
from pathlib import Path

import pytest

import support
from check_reproducers import COMPILE

PLIST = "<dict>\n\t<key>ProductVersion</key>\n\t<string>{}</string>\n</dict>\n"
LOOPS = "compiler/nested-uint-loops"
NEIGHBOUR = "work-group/single-group-256"


def system_loader():
    listed = subprocess.run(
        ["cc", "-print-file-name=libOpenCL.so.1"], capture_output=True, text=True
    )
    return Path(listed.stdout.strip()).resolve()


class Mac:
    def __init__(self, folder, devices, version, build, switches="", told_version=None):
        self.folder, self.count = folder, len(devices.split(","))
        self.library = support.simulated_driver(folder / "driver", f"mac={devices} {switches}")
        services = folder / "System/Library/CoreServices"
        framework = folder / "System/Library/Frameworks/OpenCL.framework"
        for each in (services, framework, folder / "System/sysctl"):
            each.mkdir(parents=True)
        (framework / "OpenCL").symlink_to(system_loader())
        (services / ".SystemVersionPlatform.plist").write_text(PLIST.format(version))
        answers = {
            "kern.osproductversion": told_version or version,
            "kern.osversion": build,
            "hw.model": "MacBookPro15,1",
            "sysctl.proc_translated": "\1\0\0\0" if "rosetta" in devices else "",
        }
        for name, answer in answers.items():
            (folder / "System/sysctl" / name).write_text(answer)

    def call(self, *words, **variables):
        variables |= {
            "OCL_ICD_VENDORS": self.library,
            "POCL_DEVICES": " ".join(["pthread"] * self.count),
        }
        return subprocess.run(
            words,
            cwd=self.folder,
            env=support.environment(**variables),
            capture_output=True,
            text=True,
            timeout=280,
        )

    def clcanary(self, *words, **variables):
        return self.call(support.BUILD / "clcanary-as-macos", *words, **variables)

    def run(self, *words, **variables):
        done = self.clcanary(
            "run", *words, *support.PATIENCE, "--no-report", "--out", "run", **variables
        )
        return support.Outcome(self.folder / "run", done)


@pytest.fixture
def mac(tmp_path, pocl):
    return lambda devices, version="14.4", build="23E214", **rest: Mac(
        tmp_path / version, devices, version, build, **rest
    )


def test_the_devices_of_an_intel_mac(mac):
    devices = json.loads(mac("i7,uhd,radeon").clcanary("devices", "--json").stdout)["devices"]
    assert [
        (
            d["platform"]["name"],
            d["type"],
            d["limits"]["max_work_item_sizes"],
            d["limits"]["address_bits"],
        )
        for d in devices
    ] == [
        ("Apple", "CPU", [1024, 1, 1], 64),
        ("Apple", "GPU", [256, 256, 256], 64),
        ("Apple", "GPU", [256, 256, 256], 32),
    ]


def test_from_two_macos_versions_to_a_ticket(mac, tmp_path):
    old = mac("m1", "15.6", "24G84")
    new = mac("m1", "26.1", "25B78", told_version="16.0", switches="queue-dies-on-nested-loops")
    before, after = (each.run(LOOPS, NEIGHBOUR, "--gentle") for each in (old, new))
    assert (before.status, after.status, after.document["host"]["os_version"]) == (0, 1, "26.1")

    page = tmp_path / "comparison.html"
    compared = support.clcanary("compare", before.folder, after.folder, "--out", page)
    assert compared.returncode == 1
    assert "System: macOS 15.6 (24G84) -> macOS 26.1 (25B78)" in compared.stdout
    assert "Apple M1, macOS 26.1 (25B78)" in page.read_text()

    folder = tmp_path / "ticket"
    support.clcanary("ticket", after.folder, LOOPS, "--history", before.folder, "--out", folder)
    text = (folder / "ticket.md").read_text()
    assert text.startswith("# Robustness: Apple M1, macOS 26.1 (25B78): ")
    for words in (
        "cc repro.c -framework OpenCL",
        "Feedback Assistant",
        "last good macOS 15.6 (24G84)",
    ):
        assert words in text
    assert "-lOpenCL" not in text
    subprocess.run(COMPILE, cwd=folder, check=True)
    assert [each.call(folder / "a.out").returncode for each in (old, new)] == [0, 1]


def test_each_macos_version_drafts_its_own_known_issue(mac):
    def drafted_id(version):
        outcome = mac("m1", version, switches="local-id-zero").run(
            "work-item/ids-256x1", "--no-evidence"
        )
        done = support.clcanary("known", "add", outcome.folder, "work-item/ids-256x1")
        return json.loads(done.stdout)["id"]

    assert drafted_id("14.4") != drafted_id("15.6")


def test_under_rosetta_the_repeat_and_the_reproducer_take_the_right_namesake(mac, tmp_path):
    machine, case = mac("rosetta,m1", switches="local-id-zero"), "work-item/ids-256x1"
    outcome = machine.run(case, "--device", "d1", "--no-evidence")
    assert outcome.document["host"]["rosetta"]
    assert outcome.only["command"] == f"clcanary run {case} --device d1"
    assert (
        "Using Apple M1, driver 1.2 1.0"
        in machine.call(support.ticket(outcome.folder, case, tmp_path / "t")).stdout
    )


def test_a_watchdog_that_aborts_is_no_violation(mac):
    outcome = mac(
        "radeon", switches="runs-huge-ranges watchdog-above=3000000 watchdog-calls-abort"
    ).run("large-range/above-int32", "--thorough")
    assert (outcome.only["status"], outcome.only["violates_spec"]) == ("crash", False)


def test_oclgrind_is_asked_without_a_loader(mac, tmp_path, path_with_oclgrind):
    (tmp_path / "brew/bin").mkdir(parents=True)
    (tmp_path / "brew/lib").mkdir()
    (tmp_path / "brew/bin/oclgrind").touch(mode=0o755)
    (tmp_path / "brew/lib/liboclgrind-rt.dylib").symlink_to(
        support.oclgrind_library().with_name("liboclgrind-rt.so")
    )
    machine = mac("m1", switches="local-id-zero")
    outcome = machine.run(
        "barrier/transform-in-place", PATH=f"{support.path_with()}:{tmp_path}/brew/bin"
    )
    assert outcome.only["evidence"]["oclgrind"]["verdict"] == "clean"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("capture", "--out", "new", "--", "true"), "on Linux only"),
        (("devices", "--driver", "a.so"), "does not work on macOS"),
    ],
)
def test_what_a_mac_lacks_is_refused_clearly(words, complaint, mac):
    done = mac("m1").clcanary(*words)
    assert (done.returncode, complaint in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "device",
    [
        pytest.param("m1", marks=pytest.mark.long),
        *(pytest.param(d, marks=pytest.mark.lab) for d in ("i7", "uhd", "radeon")),
    ],
)
def test_no_device_is_accused_of_what_it_may_do(device, mac):
    outcome = mac(device).run(*support.c_cases(), "--no-evidence")
    assert [
        case
        for case, result in outcome.results.items()
        if result["violates_spec"] or result["status"] == "error"
    ] == []
