"""What the release of format 1 wrote opens whole. The fixtures are its real files."""

import json
import shutil

import pytest

import support
from check_reproducers import build_reproducer, run_reproducer
from clcanary_reports.loading import load_run, parse_run
from documents import CRASH, VIOLATION, WRONG_DATA, is_contained

pytestmark = pytest.mark.sanitized
FORMAT_1 = support.FIXTURES / "format-1"
CALLS = FORMAT_1 / "every-call.json"


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.json")), ids=lambda path: path.name)
def test_the_migration_only_adds(path):
    released, present = json.loads(path.read_text()), load_run(str(path)).raw
    assert is_contained(released | {"format": 2}, present)
    support.assert_valid(present, "results")


def test_old_findings_get_their_harm_and_their_fatal_part():
    results = {case: result for (_, case), result in load_run(str(FORMAT_1)).results.items()}
    assert [
        (results[case].harm, results[case].kind) for case in (WRONG_DATA, CRASH, VIOLATION)
    ] == [
        ("wrong-data", "violation"),
        ("crash", "robustness"),
        ("invalid-accepted", "violation"),
    ]
    crashed = load_run(str(CALLS)).results["d0", "barrier/local-id-zero-after-untaken-return"]
    assert {name: part.harm for name, part in crashed.parts.items()} == {"return": "crash"}


def test_every_old_call_can_still_be_written_as_c(pocl, tmp_path):
    """A reproducer starts with all calls of the cases that its failure depends on."""
    document = json.loads(CALLS.read_text())
    passed = [
        result["case"] for result in document["results"] if result["status"] in ("pass", "note")
    ]
    failed = next(result for result in document["results"] if result["case"] == VIOLATION)
    failed["depends_on"] = passed
    run = parse_run(document, str(CALLS))
    program = build_reproducer(run, run.devices[0], run.results["d0", VIOLATION], tmp_path)
    source = (tmp_path / "repro.c").read_text()
    calls = {
        step["call"] for result in document["results"] for step in result["steps"] if "call" in step
    }
    assert (len(calls) > 30, [call for call in calls if f"{call}(" not in source]) == (True, [])
    trial = run_reproducer(
        program, support.simulated_driver(tmp_path / "driver"), 120, support.environment()
    )
    assert (
        trial.status,
        "clEnqueueNDRangeKernel: expected CL_INVALID_GLOBAL_OFFSET" in trial.output,
    ) == (0, True), trial.output


def test_a_run_that_the_release_stopped_is_finished(driver, run, tmp_path):
    """That release marked the case in flight as interrupted for good."""
    files = [FORMAT_1 / "stopped" / name for name in ("first.cl", "second.cl", "third.cl")]
    unbroken = run(*files, "--driver", driver())
    # Only a run on this machine and this driver can be resumed, so the header is replaced.
    journal = unbroken.folder / "journal.jsonl"
    header = json.loads(journal.read_text().partition("\n")[0])
    header["header"] = {
        key: value for key, value in header["header"].items() if key not in ("codes", "harms")
    } | {"format": 1}
    released_lines = (FORMAT_1 / "stopped" / "journal.jsonl").read_text().partition("\n")[2]
    assert '"interrupted"' in released_lines
    journal.write_text(f"{json.dumps(header)}\n{released_lines}")

    resumed = support.Outcome(
        unbroken.folder, support.clcanary("run", "--resume", "--out", unbroken.folder)
    )
    assert [(result["status"], result["harm"]) for result in resumed.results.values()] == [
        ("fail", "wrong-data"),
        ("pass", None),
        ("pass", None),
    ]
    support.assert_valid(resumed.document, "results")


def test_released_known_issues_still_match(tmp_path):
    """Also under their own ids, though the built-in entries of those names have changed."""
    shutil.copytree(FORMAT_1 / "known-issues", tmp_path / "mine")
    options = ("--known-issues", tmp_path / "mine")
    listed = json.loads(support.clcanary("known", "list", "--json", *options).stdout)
    for path in (tmp_path / "mine").iterdir():
        assert json.loads(path.read_text()) in listed
    for case, issue in (
        (VIOLATION, "overflowing-offset-accepted"),
        (WRONG_DATA, "strided-reduction-wrong"),
    ):
        assert (
            f"pocl-{issue}: matches"
            in support.clcanary("known", "why", FORMAT_1, case, *options).stdout
        )
