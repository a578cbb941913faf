"""Runs that are stopped, killed or short of space."""

import json
import os
import resource
import signal
import subprocess

import pytest

import support
from processes import assert_all_end, recorded_ids, start_run, wait_until

DONE, IN_FLIGHT, UNREACHED = (
    "query/version-strings",
    "work-group/small-global-20",
    "work-group/square-16x16",
)


@pytest.fixture
def stopped_run(driver, tmp_path):
    """Stops a run with a signal while its second case hangs."""

    def stop(signal_number, *more):
        library = driver(f"hangs=launch forks=launch records-processes={tmp_path}/ids")
        process = start_run(
            DONE,
            IN_FLIGHT,
            UNREACHED,
            *more,
            "--driver",
            library,
            "--out",
            tmp_path / "out",
            TMPDIR=tmp_path,
        )
        wait_until(lambda: len(recorded_ids(tmp_path / "ids")) == 2)
        process.send_signal(signal_number)
        process.communicate(timeout=120)
        assert_all_end(tmp_path / "ids")
        support.set_switches(library, "")
        return process, library, tmp_path / "out"

    return stop


def statuses(outcome):
    return {case: result["status"] for case, result in outcome.results.items()}


def test_ctrl_c_writes_a_valid_unfinished_result(stopped_run):
    process, _, folder = stopped_run(signal.SIGINT)
    outcome = support.Outcome(folder, process)
    assert (outcome.status, outcome.document["complete"]) == (2, False)
    assert statuses(outcome) == {DONE: "pass"}
    assert [item["case"] for item in outcome.document["not_run"]] == [IN_FLIGHT, UNREACHED]
    support.assert_valid(outcome.document, "results")
    assert "This run is unfinished" in (folder / "report.html").read_text()


def test_ctrl_c_and_resume_give_the_results_of_an_unbroken_run(stopped_run, run):
    _, library, folder = stopped_run(signal.SIGINT)
    resumed = support.Outcome(folder, support.clcanary("run", "--resume", "--out", folder))
    unbroken = run(DONE, IN_FLIGHT, UNREACHED, "--driver", library)
    assert (resumed.status, statuses(resumed)) == (0, statuses(unbroken))
    assert support.clcanary("compare", unbroken.folder, folder).returncode == 0


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_as_a_baseline_hides_nothing(signal_number, stopped_run, run):
    _, library, folder = stopped_run(signal_number)
    support.set_switches(library, "last-group-dropped")
    for case in (IN_FLIGHT, UNREACHED):
        assert run(case, "--driver", library, "--baseline", folder, "--no-evidence").status == 1


def test_a_killed_run_can_be_reported_and_resumed(stopped_run, tmp_path):
    _, _, folder = stopped_run(signal.SIGKILL)
    with (folder / "journal.jsonl").open("a") as journal:
        journal.write('{"result":{"case":"torn by a power c')
    report = support.clcanary("report", folder, "--out", tmp_path / "page.html")
    assert "unfinished" in report.stdout
    assert "Interrupted, new" in (tmp_path / "page.html").read_text()
    assert "interrupted" in support.clcanary("known", "why", folder, IN_FLIGHT).stdout

    outcome = support.Outcome(folder, support.clcanary("run", "--resume", "--out", folder, cwd="/"))
    assert statuses(outcome) == {DONE: "pass", IN_FLIGHT: "interrupted", UNREACHED: "pass"}
    assert (outcome.status, outcome.document["complete"]) == (1, True)
    support.assert_valid(outcome.document, "results")
    assert all(json.loads(line) for line in (folder / "journal.jsonl").read_text().splitlines())


@pytest.mark.parametrize("change", ["version", "library", "case", "options"])
def test_resume_refuses_what_has_changed(change, stopped_run, tmp_path):
    kernel = tmp_path / "zz.cl"
    kernel.write_text(support.kernel_file())
    _, library, folder = stopped_run(signal.SIGKILL, kernel)
    if change == "version":
        support.set_switches(library, "driver-version=2.0")
    elif change == "library":
        os.utime(library, (0, 0))
    elif change == "case":
        kernel.write_text(support.kernel_file() + "// edited\n")
    before = (folder / "journal.jsonl").read_bytes()

    done = support.clcanary(
        "run", "--resume", "--out", folder, *["--thorough"] * (change == "options")
    )
    assert done.returncode == 2
    assert {"case": "the catalogue has changed", "options": "'thorough' differs"}.get(
        change, "a driver has changed"
    ) in done.stderr
    assert (folder / "journal.jsonl").read_bytes() == before


def test_a_live_run_cannot_be_resumed(driver, tmp_path):
    library = driver(f"hangs=launch records-processes={tmp_path}/ids")
    with start_run(
        IN_FLIGHT, "--driver", library, "--out", tmp_path / "out", "--no-report"
    ) as process:
        wait_until(lambda: recorded_ids(tmp_path / "ids"))
        done = support.clcanary("run", "--resume", "--out", tmp_path / "out")
        process.terminate()
        process.communicate()
    assert (done.returncode, "still going on" in done.stderr) == (2, True)


def test_an_earlier_run_is_never_overwritten(driver, run):
    library = driver()
    first = run(DONE, "--driver", library)
    done = support.clcanary("run", DONE, "--driver", library, "--out", first.folder)
    assert (done.returncode, "already holds a run" in done.stderr) == (2, True)
    assert json.loads((first.folder / "results.json").read_text()) == first.document


def test_the_default_folder_is_new_each_time(driver, tmp_path):
    library = driver()
    for _ in range(3):
        support.clcanary("run", DONE, "--driver", library, "--no-report", cwd=tmp_path)
    assert len(list(tmp_path.glob("results/20*/results.json"))) == 3


def test_an_unwritable_folder_is_found_before_the_run(driver, tmp_path):
    (tmp_path / "file").touch()
    done = support.clcanary("run", "--driver", driver(), "--out", tmp_path / "file" / "out")
    assert (done.returncode, done.stdout) == (2, "")
    assert "file/out: cannot make this folder" in done.stderr


def test_a_disk_that_fills_stops_the_run_and_keeps_what_was_written(driver, tmp_path):
    library = driver("no-compiler")
    whole = support.run(tmp_path / "whole", "work-group", "--driver", library)
    room = (whole.folder / "journal.jsonl").stat().st_size - 2000
    full = subprocess.run(
        [
            support.CLCANARY,
            "run",
            "work-group",
            "--driver",
            library,
            "--jobs",
            "1",
            *support.PATIENCE,
            "--no-report",
            "--out",
            tmp_path / "out",
        ],
        env=support.environment(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (full.returncode, "journal.jsonl: file too large" in full.stderr) == (2, True)

    resumed = support.Outcome(
        tmp_path / "out", support.clcanary("run", "--resume", "--out", tmp_path / "out")
    )
    assert resumed.document["complete"]
    assert (
        len(set(statuses(resumed).items()) - set(statuses(whole).items())) <= 1
    )  # the one in flight
