"""Never a second GPU reset by our doing."""

import json

import pytest

import support
from processes import recorded_ids

HUGE = "large-range/above-int32"


@pytest.fixture
def gpu(driver, tmp_path):
    """A GPU whose watchdog ends launches of many items."""
    return lambda more="": driver(
        f"gpu runs-huge-ranges watchdog-above=3000000 records-resets={tmp_path}/resets {more}"
    )


@pytest.fixture
def resets(tmp_path):
    return lambda: len(recorded_ids(tmp_path / "resets"))


@pytest.mark.parametrize(("more", "status"), [("", "note"), ("watchdog-calls-abort", "crash")])
def test_one_reset_ends_all_that_could_cause_another(more, status, gpu, resets, run):
    outcome = run("large-range", "query/version-strings", "--thorough", "--driver", gpu(more))
    assert resets() == 1
    (culprit,) = (result for result in outcome.results.values() if result.get("gpu_reset"))
    assert (culprit["status"], culprit["violates_spec"]) == (status, False)
    assert (len(culprit["attempts"]), "boundary" in culprit) == (1, False)
    assert outcome.results["large-range/below-int32"]["held_back"] == "gpu-reset"
    assert outcome.results["query/version-strings"]["status"] == "pass"


def test_another_driver_of_the_same_gpu_is_held_back_too(gpu, resets, run):
    outcome = run(HUGE, "--thorough", "--driver", gpu(), "--driver", gpu(), "--jobs", "2")
    assert sorted(result["status"] for result in outcome.document["results"]) == ["note", "skip"]
    assert resets() == 1


def test_a_resumed_run_remembers_the_reset(gpu, resets, run):
    outcome = run(HUGE, "large-range/below-int32", "--thorough", "--driver", gpu())
    journal = outcome.folder / "journal.jsonl"
    lines = journal.read_text().splitlines(keepends=True)
    last_start = max(number for number, line in enumerate(lines) if "start" in json.loads(line))
    journal.write_text("".join(lines[:last_start]))
    resumed = support.clcanary("run", "--resume", "--out", outcome.folder)
    assert support.Outcome(outcome.folder, resumed).results["large-range/below-int32"]["held_back"]
    assert resets() == 1


def test_a_users_launch_that_hangs_a_gpu_is_made_once(driver, run, folder_of, tmp_path):
    library = driver(f"gpu hangs=launch records-processes={tmp_path}/ids")
    tests = support.file_of_tests(*["arg_out: 0 buffer int[2] 1 2"] * 2)
    outcome = run(folder_of(tests, tests, tests), "--driver", library, "--timeout", "4")
    assert [result["status"] for result in outcome.results.values()] == [
        "timeout",
        "timeout",
        "skip",
    ]
    assert len(recorded_ids(tmp_path / "ids")) == 2


def test_on_a_cpu_the_boundary_of_an_abort_is_still_found(driver, run):
    library = driver("watchdog-above=720000")
    result = run(HUGE, "--thorough", "--driver", library).only
    assert result["boundary"]["right"] == 2000
