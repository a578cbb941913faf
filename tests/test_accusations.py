"""No accusation without a valid input and a sighting in a new process."""

import json

import pytest

import support
from check_reproducers import run_reproducer
from support import VERDICTS, kernel_file

LAUNCHES = "work-group/small-global-20"
CITES_A_RULE = kernel_file(config="#@ rule: WI-IDENTITIES")


def verdict(result):
    return result["status"], result["violates_spec"], result["kind"]


def test_a_racy_kernel_gets_neither_a_violation_nor_a_ticket(pocl, run, path_with_oclgrind):
    case = "racy-kernel-that-cites-a-rule"
    outcome = run(VERDICTS / f"{case}.cl", "--driver", pocl, PATH=path_with_oclgrind, report=True)
    assert verdict(outcome.only) == ("fail", False, "invalid-kernel")
    assert "The specification forbids" not in (outcome.folder / "report.html").read_text()
    done = support.clcanary("ticket", outcome.folder, case, "--out", outcome.folder / "ticket")
    assert (done.returncode, "The driver is not at fault" in done.stderr) == (2, True)


@pytest.mark.parametrize("has_oclgrind", [False, True])
def test_a_kernel_that_nothing_has_checked_accuses_nobody(
    has_oclgrind, driver, run, folder_of, path_with_oclgrind
):
    options = {"PATH": path_with_oclgrind} if has_oclgrind else {}
    words = ["--no-evidence"] * has_oclgrind
    outcome = run(
        folder_of(CITES_A_RULE), "--driver", driver("last-group-dropped"), *words, **options
    )
    assert (verdict(outcome.only), outcome.status) == (("fail", False, "unchecked"), 1)
    assert ("evidence" in outcome.only) == (not has_oclgrind)


def test_a_wrong_expectation_under_a_rule_accuses_nobody(pocl, run, folder_of, path_with_oclgrind):
    folder = folder_of(kernel_file("arg_out: 0 buffer int[2] 1 7", "#@ rule: WI-IDENTITIES"))
    result = run(folder, "--driver", pocl, PATH=path_with_oclgrind).only
    assert verdict(result) == ("fail", False, "expectation")


def test_a_failure_seen_only_in_a_used_process_accuses_nobody(driver, run, tmp_path):
    library = driver(f"one-in-three={tmp_path}/count")
    case = "work-group/single-group-256"
    result = run("query/version-strings", case, "--driver", library).results[case]
    assert (verdict(result), result["flaky"]) == (("fail", False, "unconfirmed"), True)


def test_a_power_cut_during_the_repeat_leaves_the_finding_unconfirmed(driver, run):
    outcome = run(LAUNCHES, "--driver", driver("last-group-dropped"))
    assert verdict(outcome.only) == ("fail", True, "violation")
    journal = outcome.folder / "journal.jsonl"
    lines = journal.read_text().splitlines(keepends=True)
    first_result = next(number for number, line in enumerate(lines) if "result" in json.loads(line))
    journal.write_text("".join(lines[: first_result + 1]))

    done = support.clcanary("run", "--resume", "--out", outcome.folder)
    assert verdict(support.Outcome(outcome.folder, done).only) == ("fail", False, "unconfirmed")


def test_a_late_wait_is_no_wrong_clock(driver, run):
    library = driver("waits-milliseconds-longer=200")
    assert run("event/profiling-matches-wall-clock", "--driver", library).only["status"] == "pass"


def test_a_kernel_limit_of_zero_is_only_noted(driver, run):
    assert run(LAUNCHES, "--driver", driver("kernel-limit=0")).only["status"] == "note"


def test_a_compilers_crash_cites_the_general_rule(driver, run):
    result = run(LAUNCHES, "--driver", driver("crashes=build")).only
    assert (result["rule"], result["during"], result["flaky"]) == (
        "GEN-VALID",
        "clBuildProgram",
        False,
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            CITES_A_RULE.replace("kernel_name: k", "kernel_name: kk"),
            "no kernel 'kk'. Did you mean 'k'?",
        ),
        (
            CITES_A_RULE.replace("kernel void k(", "#define NAME(x) x##_\nkernel void NAME(k)("),
            "no kernel 'k'",
        ),
        (CITES_A_RULE + '#include "absent.h"\n', "000.cl:13: the included file 'absent.h'"),
    ],
    ids=["mistyped", "behind-a-macro", "include"],
)
def test_a_slip_in_the_file_is_its_own_error(text, says, pocl, run, folder_of):
    outcome = run(folder_of(text), "--driver", pocl)
    assert (outcome.only["status"], outcome.status) == ("error", 2)
    assert says in outcome.only["message"]


def test_a_required_group_that_the_device_cannot_have_is_skipped(driver, run, folder_of):
    text = kernel_file(config="global_size: 99999\nlocal_size: 99999", body="#error too large")
    text = text.replace(
        "kernel void", "__attribute__((reqd_work_group_size(99999, 1, 1))) kernel void"
    )
    assert run(folder_of(text), "--driver", driver()).only["status"] == "skip"


@pytest.mark.long
def test_the_sweep_keeps_wrong_data_that_comes_only_at_times(driver, run, tmp_path):
    result = run("work-group/sweep", "--driver", driver(f"one-in-three={tmp_path}/count")).only
    assert (result["status"], result["harm"]) == ("fail", "wrong-data")


def test_the_largest_float_fails_for_infinity_in_the_reproducer_too(pocl, run, tmp_path):
    case = "largest-float-is-not-infinity"
    outcome = run(VERDICTS / f"{case}.cl", "--driver", pocl)
    assert (outcome.only["status"], outcome.only["harm"]) == ("fail", "wrong-data")
    program = support.ticket(outcome.folder, case, tmp_path / "ticket")
    assert run_reproducer(program, pocl, 120, support.environment()).status == 1


def test_a_late_crash_of_an_invalid_launch_cites_the_rule_that_it_breaks(driver, run):
    library = driver("invalid-launch-accepted invalid-launch-crashes-later")
    result = run("work-group/sweep", "--driver", library, "--no-evidence").only
    broken = [step["rule"] for step in result["steps"] if step.get("is_valid") is False]
    assert (result["status"], result["rule"], result["during"]) == ("crash", broken[-1], "a launch")
