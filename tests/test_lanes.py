"""Many workers at once. .ci/run also runs these under ThreadSanitizer."""

import signal

import pytest

import support
from processes import recorded_ids, start_run, wait_until

FAULTS = "crashes-on-sides-above=200 offset-ignored"
CASES = ("work-group/square-*", "work-group/single-group-256", "work-item/ids-3d-offset", "query")
ENTRY = {
    "id": "sim-crash",
    "summary": "Crashes on long sides.",
    "cases": ["work-group/*"],
    "symptom": {"status": "crash", "signal": "SIGSEGV"},
    "applies_to": {"platform": "simulated"},
}


def verdicts(outcome):
    fields = ("device", "case", "status", "violates_spec", "harm", "known_issue")
    return [[result[field] for field in fields] for result in outcome.document["results"]]


@pytest.mark.long
def test_many_lanes_give_the_results_of_one(driver, run, save, path_with_oclgrind):
    words = [*CASES, "--known-issues", save(ENTRY, "mine/a.json").parent]
    for switches in (FAULTS, FAULTS, f"gpu {FAULTS}"):
        words += ["--driver", driver(switches)]
    many = run(*words, "--jobs", "6", PATH=path_with_oclgrind)
    assert verdicts(many) == verdicts(run(*words, "--no-evidence"))
    assert {"wrong-data", "crash"} <= {result["harm"] for result in many.document["results"]}
    assert "ThreadSanitizer" not in many.process.stderr


def test_a_stop_reaches_every_lane(driver, tmp_path):
    library = driver(f"hangs=launch records-processes={tmp_path}/ids")
    process = start_run(
        "work-group", "--driver", library, "--no-report", "--out", tmp_path / "out", jobs=4
    )
    wait_until(lambda: len(recorded_ids(tmp_path / "ids")) == 4)
    process.send_signal(signal.SIGINT)
    printed, _ = process.communicate(timeout=120)
    assert (process.returncode, "ThreadSanitizer" in printed) == (2, False)
    assert support.Outcome(tmp_path / "out", process).findings == {}
