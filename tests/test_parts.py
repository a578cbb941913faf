"""One known failure never hides a new one beside it."""

import json
import re

import pytest

import support
from check_reproducers import run_reproducer
from support import VERDICTS, file_of_tests

pytestmark = pytest.mark.sanitized
# The driver refuses groups of 8, and crashes on larger ones.
KERNEL = {
    "parameters": "global int *out",
    "body": "out[get_global_id(0) % 2] = get_global_id(0) % 2 + 1;",
}
TESTS = {
    "pass": "arg_out: 0 buffer int[2] 1 2",
    "fail": "arg_out: 0 buffer int[2] 1 9",
    "crash": "global_size: 12\nlocal_size: 12\narg_out: 0 buffer int[2] 1 2",
    "refused": "global_size: 8\nlocal_size: 8\narg_out: 0 buffer int[2] 1 2",
    "skip": "global_size: 99999\nlocal_size: 99999\narg_out: 0 buffer int[2] 1 2",
}


@pytest.fixture
def run_parts(driver, run, tmp_path):
    """Runs the file `parts`, whose tests a, b, ... end as named."""
    library = driver("crashes-on-sides-above=10 refuses-groups-above=7")

    def run_them(endings, *options):
        path = tmp_path / "parts.cl"
        path.write_text(file_of_tests(*(TESTS[ending] for ending in endings.split()), **KERNEL))
        return run(path, "--driver", library, "--no-evidence", *options)

    run_them.library = library
    return run_them


def changes(old, new):
    done = support.clcanary("compare", old, new, "--json")
    found = json.loads(done.stdout)
    sections = ("regressions", "fixes", "missing", "added")
    return done.returncode, {key: item["parts"] for key in sections for item in found[key]}


def test_parts_after_a_crash_still_run(run_parts):
    result = run_parts("crash fail pass crash pass").only
    assert [(part["status"], part["harm"]) for part in result["parts"]] == [
        ("crash", "crash"),
        ("fail", "wrong-data"),
        ("pass", None),
        ("crash", "crash"),
        ("pass", None),
    ]
    assert (result["status"], result["harm"], result["flaky"]) == ("crash", "wrong-data", False)
    assert "ended_early" not in result


@pytest.mark.parametrize(
    ("old", "new", "status", "sections"),
    [
        ("fail pass", "fail fail", 1, {"regressions": ["b"]}),
        ("crash pass", "crash fail", 1, {"regressions": ["b"]}),
        ("fail pass", "pass fail", 1, {"regressions": ["b"], "fixes": ["a"]}),
        ("crash", "fail", 1, {"regressions": ["a"]}),
        ("refused", "crash", 1, {"regressions": ["a"]}),
        ("fail", "crash", 0, {}),
        ("fail pass", "fail skip", 1, {"missing": ["b"]}),
        ("fail crash", "fail crash", 0, {}),
    ],
)
def test_comparisons_and_baselines_go_by_part_and_harm(old, new, status, sections, run_parts):
    before = run_parts(old)
    after = run_parts(new, "--baseline", before.folder)
    assert after.status == status
    assert changes(before.folder, after.folder) == (status, sections)


def test_a_second_test_that_begins_to_fail_is_one_regression(pocl, run, tmp_path):
    text = (VERDICTS / "second-test-begins-to-fail.cl").read_text()
    folders = []
    for major in (15, 19):
        (tmp_path / "both.cl").write_text(text.replace("__clang_major__", str(major)))
        folders.append(run(tmp_path / "both.cl", "--driver", pocl, "--no-evidence").folder)
    assert changes(*folders) == (1, {"regressions": ["was right"]})


def test_a_known_issue_covers_only_the_parts_that_it_names(run_parts, save):
    first = run_parts("fail pass")
    draft = json.loads(support.clcanary("known", "add", first.folder, "parts").stdout)
    support.assert_valid(draft, "known-issue")
    known = ("--known-issues", save(draft, "mine/a.json").parent)
    assert run_parts("fail pass", *known).status == 0

    worse = run_parts("fail fail", *known)
    assert (worse.status, worse.only["known_issue"]) == (1, None)
    assert [part["known_issue"] for part in worse.only["parts"]] == [draft["id"], None]
    second = json.loads(
        support.clcanary("known", "add", worse.folder, "parts", "--part", "b").stdout
    )
    assert (second["symptom"]["part"], second["id"] != draft["id"]) == (["b"], True)
    assert run_parts("pass fail", *known).only["fixed_issues"] == [draft["id"]]


def test_a_ticket_is_for_the_part_that_does_most_harm_or_is_named(run_parts, tmp_path):
    outcome = run_parts("crash fail")
    for folder, options, says, status in (
        ("worst", (), "gives wrong data (b)", 1),
        ("named", ("--part", "a"), "crashes (a)", 1),
    ):
        program = support.ticket(outcome.folder, "parts", tmp_path / folder, *options)
        written = (tmp_path / folder / "ticket.md").read_text()
        assert says in written.partition("\n")[0]
        assert "Another part of the case also fails" in written
        assert (
            run_reproducer(program, run_parts.library, 120, support.environment()).status == status
        )
    done = support.clcanary(
        "ticket", outcome.folder, "parts", "--part", "z", "--out", tmp_path / "z"
    )
    assert (done.returncode, "called 'z': a; b" in done.stderr) == (2, True)


def test_a_reproducer_makes_the_launches_whose_state_a_part_needs(pocl, run, tmp_path):
    case = "state-kept-between-launches"
    # PoCL 3.1 has such variables, but only as OpenCL C 2.0 and without announcing them.
    text = re.sub(
        "(clc_version_min|require_device_features).*", "", (VERDICTS / f"{case}.cl").read_text()
    )
    (tmp_path / f"{case}.cl").write_text(text.replace("CL3.0", "CL2.0"))
    outcome = run(tmp_path / f"{case}.cl", "--driver", pocl)
    program = support.ticket(outcome.folder, case, tmp_path / "ticket")
    assert (
        "expected 99, actual 2" in run_reproducer(program, pocl, 120, support.environment()).output
    )
