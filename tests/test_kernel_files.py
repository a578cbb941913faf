import os
import shutil
import subprocess

import pytest

import support
from check_reproducers import build_reproducer, run_reproducer
from clcanary_reports.loading import load_run
from support import kernel_file

COPY = {
    "parameters": "global T *out, global T *in",
    "body": "out[get_global_id(0)] = in[get_global_id(0)];",
}
IMAGE = (
    "image_type 2d image_width 2 image_height 1 "
    "image_channel_order RGBA image_channel_data_type FLOAT"
)


def copying(type_name, given, expected):
    test = f"arg_in: 1 buffer {type_name}[2] {given}\narg_out: 0 buffer {type_name}[2] {expected}"
    stand_in = "ushort" if type_name == "half" else type_name
    return kernel_file(test, f"build_options: -D T={stand_in}", **COPY)


FILES = {
    "plain": (kernel_file(), "pass"),
    "sub/windows é": ("\ufeff" + kernel_file().replace(" ", "\t").replace("\n", "\r\n"), "pass"),
    "pasted": (kernel_file().replace(": ", ":\xa0").replace("\n", "\r"), "pass"),
    "absolute": (copying("float", "1 12345", "1 1 tolerance 0.000001"), "fail"),
    "absolute-within": (copying("float", "1 nan", "1.25 nan tolerance 0.25"), "pass"),
    "ulps": (copying("float", "1 0x1.000004p0", "repeat 1 tolerance 1 ulp"), "fail"),
    "halves": (copying("half", "1 2", "1 2.5 tolerance 1 ulp"), "fail"),
    "integers": (copying("char", "-1 5", "1 2 tolerance 2"), "fail"),
    "vectors": (copying("int3", "1 2 3 4 5 6", "1 2 3 4 5 7"), "fail"),
    "random": (copying("uint", "random", "repeat 0"), "fail"),
    "image": (
        kernel_file(
            f"arg_in: 0 image float4 1 2 3 4 5 6 7 8 {IMAGE}\narg_out: 2 image float4 1 2 "
            f"3 4 5 6 7 9 {IMAGE}\n"
            "arg_in: 1 sampler normalized_coords 0 addressing_mode NONE filter_mode NEAREST",
            parameters="read_only image2d_t in, sampler_t how, write_only image2d_t out",
            body="int2 at = (int2)(get_global_id(0), 0); "
            "write_imagef(out, at, read_imagef(in, how, at));",
        ),
        "fail",
    ),
    "worst-decides": (
        kernel_file("arg_out: 0 buffer int[2] 1 3\n[test]\narg_out: 0 buffer int[2] 1 2"),
        "fail",
    ),
    "inverted": (kernel_file("expect_test_fail: true\narg_out: 0 buffer int[2] 1 3"), "pass"),
    "must-not-build": ("/*!\n[config]\nexpect_build_fail: true\n!*/\nnonsense", "pass"),
    "typo": (kernel_file(config="#@ rule: C-SEMANTICS", body="out[0] = nonsense;"), "fail"),
    "extension": (kernel_file(config="require_device_extensions: cl_no_such"), "skip"),
    "other-device": (kernel_file(config="device_regex: ^gfx"), "skip"),
    "huge-group": (kernel_file(config="global_size: 99999 0 0\nlocal_size: 99999 0 0"), "skip"),
    "indivisible": (kernel_file(config="global_size: 3 0 0\nlocal_size: 2 0 0"), "error"),
    "unset": (kernel_file("name: none"), "error"),
    "malformed": (kernel_file("arg_out: 0 buffer int[2] 1"), "error"),
    "no-header": ("kernel void k(void) {}", "pass"),
    "no-header-typo": ("kernel void k(void) { nonsense; }", "fail"),
    "no-dimensions": (kernel_file(config="global_size: 2 2"), "error"),
}


@pytest.mark.long
def test_a_folder_of_files(driver, run, tmp_path):
    folder = tmp_path / "my kernels"
    (folder / "sub").mkdir(parents=True)
    for name, (content, _) in FILES.items():
        (folder / f"{name}.cl").write_bytes(content.encode())
    header, _, program = kernel_file().removeprefix("/*!").partition("!*/")
    (folder / "plain.cl").rename(folder / "plain.CL")
    (folder / "apart.cl").write_text(program)
    (folder / "apart.program_test").write_text(
        header.replace("[config]", "[config]\nprogram_source_file: apart.cl")
    )
    library = driver()
    outcome = run(folder, "--driver", library, report=True)

    expected = {name: status for name, (_, status) in FILES.items()} | {"apart": "pass"}
    assert {case: result["status"] for case, result in outcome.results.items()} == expected
    assert outcome.status == 2
    assert not any(result["violates_spec"] for result in outcome.results.values())
    assert "[differs from the file's expectation]" in outcome.process.stdout
    assert "Differs from the file" in (outcome.folder / "report.html").read_text()
    assert outcome.results["malformed"]["message"].endswith(
        "malformed.cl:7: expected 2 values and found 1"
    )
    assert [part["status"] for part in outcome.results["worst-decides"]["parts"]] == [
        "fail",
        "pass",
    ]
    assert ":11:" in next(step["log"] for step in outcome.results["typo"]["steps"] if "log" in step)
    support.assert_valid(outcome.document, "results")

    loaded = load_run(str(outcome.folder))
    for case, result in outcome.findings.items():
        program = build_reproducer(
            loaded, loaded.devices[0], loaded.results["d0", case], tmp_path / case
        )
        trial = run_reproducer(program, library, 120, support.environment())
        assert trial.status == 1, (case, trial.output)
        if check := result["steps"][result["decided_by"]].get("differences"):
            assert f": {len(check)} of " in trial.output, case


def test_a_file_that_cites_a_rule_can_accuse(driver, run, tmp_path, path_with_oclgrind):
    (tmp_path / "mine.cl").write_text(
        kernel_file(config="#@ rule: WI-IDENTITIES\n#@ story: One.\n#@ story: Two.")
    )
    outcome = run(
        tmp_path / "mine.cl", "--driver", driver("last-group-dropped"), PATH=path_with_oclgrind
    )
    assert (outcome.only["case"], outcome.only["violates_spec"]) == ("mine", True)
    assert outcome.document["cases"][0]["story"] == "One. Two."


def test_the_largest_float_is_not_an_expected_infinity(driver, run, tmp_path):
    (tmp_path / "a.cl").write_text(copying("float", "1 0x1.fffffep127", "1 inf tolerance 4 ulp"))
    assert run(tmp_path / "a.cl", "--driver", driver()).only["status"] == "fail"


def test_what_others_build_or_include_is_no_case_of_its_own(driver, run, tmp_path):
    folder = tmp_path / "kernels"
    (folder / "sub").mkdir(parents=True)
    text = kernel_file(body="out[get_global_id(0)] = get_global_id(0) + ONE;")
    header, _, program = text.removeprefix("/*!").partition("!*/")
    (folder / "sub/one.cl").write_bytes(b"#define ONE 1 // caf\xe9\n")
    (folder / "sub/program.cl").write_text(f'#include "one.cl"\n{program}', encoding="utf-16")
    for name, path in {"relative": "sub/program.cl", "absolute": folder / "sub/program.cl"}.items():
        (folder / f"{name}.program_test").write_text(
            header.replace("[config]", f"[ config ]\nprogram_source_file: {path}")
        )
    results = run(folder, "--driver", driver()).results
    assert {case: result["status"] for case, result in results.items()} == {
        "relative": "pass",
        "absolute": "pass",
    }


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_subfolder_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "a.cl").write_text(kernel_file())
    (tmp_path / "locked").mkdir(mode=0)
    # The superuser reads any folder, unless it gives up that right.
    plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("the superuser needs setpriv for this")
    command = [*(plain if os.geteuid() == 0 else []), support.CLCANARY, "list", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    (tmp_path / "locked").chmod(0o700)
    assert (done.returncode, "locked: cannot be read" in done.stderr) == (2, True)


def test_two_files_with_one_id_are_refused_by_name(tmp_path):
    for name in ("a/same.cl", "b/same.cl"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(kernel_file())
    done = support.clcanary("list", "a", "b/same.cl", cwd=tmp_path)
    assert (done.returncode, "a/same.cl and b/same.cl" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("size", "says"), [(17 << 20, "larger than the limit of 16 MiB"), (100, "NUL bytes")]
)
def test_a_huge_or_binary_file_is_an_error(size, says, driver, run, tmp_path):
    with (tmp_path / "odd.cl").open("wb") as file:
        file.truncate(size)
    result = run(tmp_path / "odd.cl", "--driver", driver()).only
    assert (result["status"], says in result["message"]) == ("error", True)
