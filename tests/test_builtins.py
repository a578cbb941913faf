"""The built-ins' cases on the simulated driver, which swaps functions for others."""

import re
import zipfile

import pytest

import support
from builtin_faults import ALLOWANCES, DOUBLES, FAULTS, off_by, swapped
from check_reproducers import run_reproducer
from oddities import EMBEDDED

SMALL = "builtin/error-and-gamma"  # PoCL gets all of it right
QUICK = ("one ulp past the bound",)
IN_CI = ("a tie rounded the wrong way", "an overflow in the middle", "NaN by a plain comparison")


@pytest.fixture
def swapping(driver, tmp_path):
    def make(prelude, switches=""):
        path = tmp_path / f"prelude{len(list(tmp_path.glob('prelude*')))}.h"
        path.write_text(prelude)
        return driver(f"{switches} prelude={path}")

    return make


def parts_of(outcome):
    return {part["name"]: part for part in outcome.only["parts"]}


def failing(outcome):
    return {name: p for name, p in parts_of(outcome).items() if p["status"] in support.FINDINGS}


def mark_of(name):
    return () if name in QUICK else pytest.mark.long if name in IN_CI else pytest.mark.lab


def test_every_case_has_a_fault():
    assert sorted({fault.case for fault in FAULTS.values()}) == support.builtin_cases()


@pytest.mark.parametrize("name", [pytest.param(name, marks=mark_of(name)) for name in FAULTS])
def test_fault_is_caught_with_a_witness_and_a_reproducer(name, swapping, pocl, run, tmp_path):
    fault = FAULTS[name]
    library = swapping(fault.prelude)
    outcome = run(fault.case, "--driver", library, *fault.options)
    support.assert_valid(outcome.document, "results")
    part = parts_of(outcome)[fault.part]
    assert (outcome.status, part["violates_spec"], part["harm"]) == (1, True, "wrong-data")
    assert fault.says in part["message"]

    witness = outcome.folder / part["witness"]
    assert len(witness.read_text().splitlines()) < 30
    assert run(witness, "--driver", library, "--no-evidence").only["status"] == "fail"
    assert run(witness, "--driver", pocl).only["status"] == "pass"

    folder = tmp_path / "ticket"
    program = support.ticket(outcome.folder, fault.case, folder, "--part", fault.part)
    assert "kernel void witness(" in (folder / "ticket.md").read_text()
    assert part["witness"] in zipfile.ZipFile(next(folder.glob("*.zip"))).namelist()
    assert run_reproducer(program, library, 120, support.environment()).status == 1
    assert run_reproducer(program, pocl, 120, support.environment()).status == 0


@pytest.mark.parametrize(
    "family",
    [pytest.param(f, marks=() if f in SMALL else pytest.mark.lab) for f in ALLOWANCES],
)
def test_a_driver_that_uses_every_allowance_is_not_accused(family, swapping, run):
    prelude = ALLOWANCES[family]
    outcome = run(f"builtin/{family}", "--driver", swapping(prelude, "no-subnormals"))
    of_pocl = failing(run(f"builtin/{family}", "--driver", swapping("", "no-subnormals")))
    assert {name: p["message"] for name, p in failing(outcome).items() if name not in of_pocl} == {}
    for name in re.findall(r"#define (\w+)\(x", prelude):
        tried = [p for part, p in parts_of(outcome).items() if part.startswith(f"{name}(float")]
        assert name.startswith("IS_") or {"pass"} <= {part["status"] for part in tried}, name


@pytest.mark.sanitized
def test_flushing_is_a_fault_where_subnormals_are_promised(swapping, run):
    found = failing(run(SMALL, "--driver", swapping(ALLOWANCES["error-and-gamma"])))
    assert list(found) == ["erfc(float)"]


@pytest.mark.parametrize(
    "switches, status, bound",
    [("", "fail", 2), (f"{EMBEDDED} version=12", "pass", 4)],
    ids=["full", "embedded"],
)
@pytest.mark.long
def test_the_embedded_profile_has_its_own_bounds(switches, status, bound, swapping, run):
    body = "return isnormal(x) ? as_float(as_int(cbrt(x)) - 3) : cbrt(x);"
    prelude = swapped("cbrt", "float (float x)", body).removeprefix(DOUBLES)
    outcome = run("builtin/powers", "--driver", swapping(prelude, switches))
    assert parts_of(outcome)["cbrt(float)"]["status"] == status
    assert {e["function"]: e["bound"] for e in outcome.only["accuracy"]}["cbrt(float)"] == bound


@pytest.mark.long
def test_a_crash_a_hang_and_a_refused_build_hide_no_other_function(swapping, run):
    prelude = (
        swapped("erf", "float16 (float16 x)", "return *(volatile global float16 *)0;")
        + swapped(
            "erfc",
            "double16 (double16 x)",
            "for (volatile int i = any(x != x); i;); return erfc(x);",
        )
        + "#undef lgamma\n"
        + "#define lgamma(x) (sizeof(char[sizeof(x) == 64 ? -1 : 1]), _cl_lgamma(x))\n"
        + off_by("tgamma", 17)
    )
    outcome = run(SMALL, "--driver", swapping(prelude), "--timeout", 30)
    assert {name: part["harm"] for name, part in failing(outcome).items()} == {
        "erf(float16)": "crash",
        "erfc(double16)": "hang",
        "lgamma(float16)": "valid-refused",
        "tgamma(float)": "wrong-data",
        "tgamma(float), constants": "wrong-data",
    }
    assert all((outcome.folder / part["witness"]).exists() for part in failing(outcome).values())
    assert parts_of(outcome)["lgamma_r(double16)"]["status"] == "pass"


@pytest.mark.lab
def test_a_function_that_crashes_the_compiler_is_found_among_the_others(swapping, run):
    prelude = '#undef erfc\n#define erfc(x) (_Pragma("clang __debug crash") x)\n'
    found = failing(run(SMALL, "--driver", swapping(prelude)))
    assert {name.partition("(")[0] for name in found} == {"erfc"}
    assert {(part["status"], part["call"]) for part in found.values()} == {
        ("crash", "clBuildProgram")
    }


@pytest.mark.long
def test_what_is_wrong_only_in_a_shared_kernel_accuses_no_function(swapping, run):
    # Only the shared kernels have a switch.
    prelude = "#define switch(which) switch (which ? which : -1)\n"
    outcome = run(SMALL, "--driver", swapping(prelude))
    assert (outcome.status, outcome.only["status"]) == (0, "note")
    assert parts_of(outcome)["erf(float)"]["message"].startswith("Alone it is right")
    assert not (outcome.folder / "findings").exists()


@pytest.mark.long
def test_a_shared_program_that_is_refused_only_whole_leaves_a_note(swapping, run):
    # Only a program's first kernel builds.
    prelude = "#define switch(which) switch (which + 0 * sizeof(char[__COUNTER__ ? -1 : 1]))\n"
    outcome = run(SMALL, "--driver", swapping(prelude))
    assert (outcome.status, outcome.only["status"]) == (0, "note")
    assert "CL_BUILD_PROGRAM_FAILURE" in parts_of(outcome)["erf(float)"]["message"]


def test_a_driver_that_builds_nothing_has_a_setup_problem(driver, run):
    result = run(SMALL, "--driver", driver("compiler-broken")).only
    assert (result["status"], result["kind"], len(result["attempts"])) == ("fail", "setup", 1)


@pytest.mark.sanitized
def test_compare_and_the_report_show_a_loss_of_accuracy_within_the_bound(swapping, run):
    before = run(SMALL, "--driver", swapping(""))
    after = run(SMALL, "--driver", swapping(off_by("erf", 16)), report=True)
    assert (before.only["status"], after.only["status"]) == ("pass", "pass")
    done = support.clcanary("compare", before.folder, after.folder)
    assert done.returncode == 0
    lines = [line.strip() for line in done.stdout.splitlines() if "accuracy:" in line]
    assert len(lines) == 1
    assert re.fullmatch(
        r"erf\(float\) lost accuracy: 0\.\d\d -> 16\.00 ulp at worst, bound 16", lines[0]
    )
    page = (after.folder / "report.html").read_text()
    assert re.search(r"<code>erf\(float\)</code></th>\s*<td[^\n]*width: 100%[^\n]*16\.00", page)


def test_a_gpu_that_aborts_a_launch_gets_no_other(driver, run):
    result = run(SMALL, "--driver", driver("gpu every-launch-aborts=5")).only
    assert (result["status"], result["violates_spec"]) == ("note", False)
    assert "had to stop after 0 of" in result["message"]
    assert "to spare the GPU" in result["parts"][0]["message"]
    assert {part["status"] for part in result["parts"][2:]} == {"skip"}
    assert "clEnqueueNDRangeKernel" not in {step.get("call") for step in result["steps"]}
