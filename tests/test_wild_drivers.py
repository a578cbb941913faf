"""Whatever a driver does, the run finishes and tells what happened."""

import json
import socket

import pytest

import support
from check_reproducers import build_reproducer, run_reproducer
from clcanary_reports.loading import load_run
from processes import assert_all_end

pytestmark = pytest.mark.sanitized
LAUNCHES = "work-group/small-global-20"
QUERIES = "query/version-strings"


@pytest.mark.parametrize(
    ("switch", "status", "call"),
    [
        ("crashes=load", "crash", "clGetPlatformIDs"),
        ("crashes=list", "crash", "clGetDeviceIDs"),
        ("exits=list", "crash", "clGetDeviceIDs"),
        ("hangs=load", "timeout", "clGetPlatformIDs"),
        ("hangs=list", "timeout", "clGetDeviceIDs"),
    ],
)
def test_a_driver_that_dies_early_is_a_finding_and_the_others_run(
    switch, status, call, driver, run
):
    outcome = run(
        QUERIES,
        "--driver",
        driver(switch),
        "--driver",
        driver(),
        "--timeout",
        "6",
        "--jobs",
        "2",
        report=True,
    )

    broken, sound = outcome.document["drivers"]
    assert (broken["status"], sound["status"]) == (status, "ok")
    assert broken["call"] == call
    assert (outcome.only["status"], outcome.status) == ("pass", 1)
    assert "1 driver did not load" in (outcome.folder / "report.html").read_text()


def test_a_library_that_does_not_load_is_named_with_the_cause(driver, run, tmp_path):
    (tmp_path / "junk.so").write_text("not a library" * 10)
    outcome = run(QUERIES, "--driver", tmp_path / "junk.so", "--driver", driver())
    assert outcome.document["drivers"][0]["status"] == "load_failed"
    assert "invalid ELF header" in outcome.document["drivers"][0]["message"]
    assert outcome.status == 1


def test_a_lone_driver_that_crashes_still_leaves_results(driver, run):
    outcome = run(QUERIES, "--driver", driver("crashes=load"))
    assert outcome.status == 3
    assert "last words of the driver" in outcome.document["drivers"][0]["output"]


@pytest.mark.parametrize("switch", ["crashes=exit", "hangs=exit"])
def test_trouble_at_exit_costs_nothing(switch, driver, run):
    assert run(LAUNCHES, QUERIES, "--driver", driver(switch), "--isolate").status == 0


def test_a_crash_costs_one_result_and_names_its_call(driver, run):
    outcome = run(LAUNCHES, "work-group/indivisible", QUERIES, "--driver", driver("crashes=launch"))
    result = outcome.results[LAUNCHES]
    assert (result["status"], result["signal"], result["call"]) == (
        "crash",
        "SIGSEGV",
        "clEnqueueNDRangeKernel",
    )
    assert result["output"].endswith("last words of the driver\n")
    assert [
        attempt["earlier_cases"]
        for attempt in outcome.results["work-group/indivisible"]["attempts"]
    ] == [1, 0]
    assert outcome.results[QUERIES]["status"] == "pass"
    assert outcome.document["complete"]


def test_exit_zero_in_a_call_is_no_pass(driver, run):
    # In a sanitized build, exit() would have the driver's memory searched for leaks.
    result = run(LAUNCHES, "--driver", driver("exits=launch"), LSAN_OPTIONS="detect_leaks=0").only
    assert (result["status"], result["exit_code"], result["violates_spec"]) == ("crash", 0, True)


def test_a_kill_from_outside_is_not_the_drivers_fault(driver, run):
    result = run(LAUNCHES, "--driver", driver("is-killed=launch")).only
    assert (result["status"], result["signal"], result["violates_spec"]) == (
        "crash",
        "SIGKILL",
        False,
    )


def test_a_full_disk_is_not_the_drivers_fault(driver, run):
    result = run(LAUNCHES, "--driver", driver("lacks-space=launch exits=launch")).only
    assert (result["status"], result["violates_spec"], result["setup_problem"]) == (
        "crash",
        False,
        True,
    )


def test_a_hang_is_repeated_once_and_its_children_end(driver, run, tmp_path):
    ids = tmp_path / "ids"
    library = driver(f"hangs=launch forks=launch records-processes={ids}")
    result = run(LAUNCHES, "--driver", library, "--timeout", "4").only
    assert (result["status"], result["violates_spec"], len(result["attempts"])) == (
        "timeout",
        False,
        2,
    )
    assert_all_end(ids)


def test_a_child_that_holds_the_pipes_delays_nothing(driver, run, tmp_path):
    ids = tmp_path / "ids"
    result = run(
        LAUNCHES, "--driver", driver(f"forks=launch crashes=launch records-processes={ids}")
    ).only
    assert result["status"] == "crash"
    assert_all_end(ids)


def test_of_a_flood_only_the_end_is_kept(driver, run):
    result = run(LAUNCHES, "--driver", driver("floods=launch")).only
    assert result["status"] == "pass"
    assert result["output"].endswith("the end of the flood \ufffd\x1b[2J\n")
    assert len(result["output"]) <= 16384
    assert result["output_dropped"] > 60_000_000


def test_hostile_names_stay_text(driver, run):
    library = driver("hostile-names huge-numbers local-id-zero")
    outcome = run(LAUNCHES, "--driver", library, report=True)
    device = outcome.document["devices"][0]
    assert device["name"].startswith("<script>alert(1)</script>\"'&\ufffd\ufffd")
    assert device["limits"]["global_mem_size"] == "18446744073709551615"
    assert "<script>alert" not in (outcome.folder / "report.html").read_text()
    for shown in (
        outcome.process,
        support.clcanary("devices", "--driver", library),
        support.clcanary("compare", outcome.folder, outcome.folder),
    ):
        assert "alert(1)" in shown.stdout
        assert not {"\x1b", "\x07", "\x9b"} & set(shown.stdout)


def test_a_failure_one_time_in_three_is_flaky_and_still_a_failure(driver, run, tmp_path):
    outcome = run(
        QUERIES, "work-group/single-group-256", "--driver", driver(f"one-in-three={tmp_path}/count")
    )
    result = outcome.results["work-group/single-group-256"]
    assert (result["status"], result["flaky"], outcome.status) == ("fail", True, 1)
    assert [attempt["status"] for attempt in result["attempts"]] == ["fail", "pass", "pass"]
    assert "depends_on" not in result


def test_a_poisoned_case_is_reported_with_its_sequence(driver, run, tmp_path):
    library = driver("poisoned-by=guarded_fill")
    poisoner, victim = "work-group/rounded-up-global", "work-group/single-group-256"
    outcome = run(QUERIES, "local-memory/minimum-size", poisoner, victim, "--driver", library)
    result = outcome.results[victim]
    assert (result["status"], result["violates_spec"], result["depends_on"]) == (
        "fail",
        False,
        [poisoner],
    )
    assert result["command"].startswith(f"clcanary run {poisoner} {victim} ")
    assert run(poisoner, victim, "--driver", library, "--isolate").status == 0

    loaded = load_run(str(outcome.folder))
    program = build_reproducer(
        loaded, loaded.devices[0], loaded.results["d0", victim], tmp_path / "repro"
    )
    assert run_reproducer(program, library, 120, support.environment()).shows_fault


def test_two_drivers_of_one_gpu_take_turns(driver, run, tmp_path):
    switches = f"gpu exclusive={tmp_path}/gpu"
    outcome = run(
        "work-group/square-*",
        LAUNCHES,
        "work-group/odd-sizes",
        "--driver",
        driver(switches),
        "--driver",
        driver(switches),
        "--jobs",
        "4",
    )
    assert [result["status"] for result in outcome.document["results"]] == ["pass"] * 8


@pytest.mark.parametrize(
    ("switches", "case", "text"),
    [
        (
            "refuses-groups-above=1021",
            "work-group/at-kernel-limit",
            "right up to 1,021 items a group, wrong from 1,022",
        ),
        (
            "local-overhead=32",
            "local-memory/at-limit-argument",
            "runs up to 32,736 bytes, refused from 32,737",
        ),
        (
            "offset-is-32-bits",
            "large-range/offset-above-uint32",
            "right up to 4,294,967,295 as the offset, wrong from 4,294,967,296",
        ),
    ],
)
def test_the_boundary_is_found(switches, case, text, driver, run):
    assert run(case, "--driver", driver(switches)).only["boundary"]["text"] == text


def test_a_crash_in_the_sweep_keeps_the_disagreements_before_it(driver, run):
    library = driver("group-size-ignored crashes-on-sides-above=10")
    result = run("work-group/sweep", "--driver", library).only
    assert "shrunk to global 11, local 11" in result["message"]
    assert [(part["name"], part["status"]) for part in result["parts"]] == [
        ("Seed 0, shrunk to global 2, local 2", "fail"),
        ("Seed 0, shrunk to global 11, local 11", "crash"),
    ]
    assert [attempt["status"] for attempt in result["attempts"]] == ["crash", "crash"]


def test_a_crash_that_needs_the_earlier_launches_is_not_shrunk_away(driver, run):
    result = run("work-group/sweep", "--driver", driver("wears-out-after=30")).only
    assert (result["status"], result["flaky"]) == ("crash", False)
    assert "trials" not in result


def test_results_name_no_person_or_machine(driver, run, tmp_path):
    home = tmp_path / "home-of-someone"
    library = support.simulated_driver(home / "drivers", "tattles=launch crashes=launch")
    outcome = run(
        LAUNCHES,
        "--driver",
        library,
        report=True,
        HOME=home,
        POCL_DEBUG_SECRET="hunter2",
        UNRELATED="hunter2",
        LP_CL="1",
    )
    assert outcome.only["output"].startswith("cache at ~/.cache on $HOSTNAME")
    assert outcome.document["environment"]["LP_CL"] == "1"
    assert socket.gethostname() not in json.dumps(outcome.document["host"]).split('"')
    for path in outcome.folder.iterdir():
        assert "home-of-someone" not in path.read_text()
        assert "hunter2" not in path.read_text()
    again = support.clcanary(
        *outcome.only["command"].split()[1:], "--out", tmp_path / "again", "--no-report", HOME=home
    )
    assert "SIGSEGV" in again.stdout


@pytest.mark.parametrize(("switches", "devices"), [("icd-2", 1), ("icd-2 only-one-tag", 0)])
def test_a_worker_without_a_loader_follows_icd_2(switches, devices, driver, tmp_path):
    """Workers on Windows open a driver themselves, and the variable makes them do so here."""
    done = support.clcanary(
        "devices", "--json", CLCANARY_DIRECT_DRIVER=driver(switches), OCL_ICD_VENDORS=tmp_path
    )
    listed = json.loads(done.stdout)
    assert (len(listed["devices"]), listed["drivers"][0]["broken"]) == (devices, False)
