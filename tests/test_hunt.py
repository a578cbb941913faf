"""clcanary hunt, on the simulated driver and on Oclgrind."""

import json
import re
import signal
import subprocess
from xml.etree import ElementTree

import pytest

import support
from check_reproducers import run_reproducer
from oddities import POSES
from processes import wait_until

# PoCL 3.1 lies under the simulated driver, and gets these first kernels right.
SOUND = ("--seed", 1, "--count", 8)
WRONG_IDS = "local-id-zero"
VECTOR_TYPE = re.compile(r"(char|short|int|long|float)(2|3|4|8|16)\b")


def words_for(folder, *words):
    jobs = [] if "--jobs" in words else ["--jobs", "1"]
    return ["hunt", *words, *jobs, "--out", folder]


def hunt(folder, *words, **variables):
    outcome = support.Outcome(folder, support.clcanary(*words_for(folder, *words), **variables))
    support.assert_valid(outcome.document, "results")
    return outcome


def effort_of(outcome):
    (effort,) = outcome.document["hunt"]["devices"]
    return effort


def file_of(outcome, case):
    return outcome.folder / "findings" / f"{case.removeprefix('hunt/')}.cl"


@pytest.fixture(scope="module")
def found(pocl, tmp_path_factory):
    """A hunt on a driver whose local ids are all 0, and that driver."""
    folder = tmp_path_factory.mktemp("hunt")
    library = support.simulated_driver(folder / "driver", WRONG_IDS)
    return hunt(folder / "out", "--driver", library, "--seed", 1, "--count", 3), library


def test_a_fault_is_found_reduced_and_told_once(found):
    outcome, _ = found
    result, (finding,) = outcome.only, outcome.document["hunt"]["findings"]
    assert (outcome.status, result["harm"], result["violates_spec"]) == (1, "wrong-data", True)
    assert finding["seen"] == effort_of(outcome)["failures"] > 1
    assert finding["reduced"]
    assert finding["lines"] <= 6
    assert list((outcome.folder / "findings").iterdir()) == [file_of(outcome, result["case"])]
    assert "get_local_id" in file_of(outcome, result["case"]).read_text()
    assert "get_local_id" in (outcome.folder / "report.html").read_text()


def test_a_finding_is_an_ordinary_kernel_file_and_has_a_ticket(found, driver, run, tmp_path):
    outcome, faulty = found
    case, sound = outcome.only["case"], driver()
    assert run(outcome.folder / "findings", "--driver", faulty).only["status"] == "fail"
    assert run(outcome.folder / "findings", "--driver", sound).only["status"] == "pass"
    program = support.ticket(outcome.folder, case, tmp_path / "ticket")
    assert "kernel void k(" in (tmp_path / "ticket/ticket.md").read_text()
    assert (tmp_path / "ticket/findings" / file_of(outcome, case).name).exists()
    trials = [run_reproducer(program, d, 120, support.environment()) for d in (faulty, sound)]
    assert [trial.status for trial in trials] == [1, 0]


def test_a_drafted_issue_marks_the_fault_under_another_seed(found, tmp_path):
    outcome, faulty = found
    (tmp_path / "issues").mkdir()
    draft = support.clcanary("known", "add", outcome.folder, outcome.only["case"]).stdout
    (tmp_path / "issues/draft.json").write_text(draft)
    words = ("--seed", 5, "--count", 1, "--known-issues", tmp_path / "issues", "--no-evidence")
    again = hunt(tmp_path / "out", "--driver", faulty, *words)
    assert again.only["case"] != outcome.only["case"]
    assert (again.status, again.only["known_issue"]) == (0, json.loads(draft)["id"])


def test_report_merges_hunts_by_their_faults(found, save, tmp_path):
    outcome, _ = found
    case = outcome.only["case"]
    other = json.loads(json.dumps(outcome.document).replace(case, case[:-6] + "abcdef"))
    other["label"] = "<second>"
    page, junit = tmp_path / "all.html", tmp_path / "all.xml"
    support.clcanary("report", outcome.folder, save(other), "--out", page, "--junit", junit)
    text = page.read_text()
    assert "1 distinct fault in 6 random kernels" in text
    assert all(piece in text for piece in (case, "abcdef", "&lt;second&gt;"))
    assert ElementTree.parse(junit).getroot().get("failures") == "2"
    refusal = support.clcanary("compare", outcome.folder, outcome.folder)
    assert (refusal.returncode, "this is a hunt" in refusal.stderr) == (2, True)


def test_a_sound_driver_gives_no_finding_and_no_litter(driver, tmp_path):
    outcome = hunt(tmp_path / "out", "--driver", driver(), *SOUND)
    assert (outcome.status, outcome.results, outcome.document["hunt"]["kernels"]) == (0, {}, 8)
    assert "No fault found" in (outcome.folder / "report.html").read_text()
    names = {path.name for path in outcome.folder.iterdir()}
    assert names == {"journal.jsonl", "results.json", "report.html"}


@pytest.mark.long
@pytest.mark.parametrize(
    "pose", ["Apple's CPU device", "an embedded profile", "a small old GPU", "no compiler"]
)
def test_it_keeps_within_a_devices_limits(pose, driver, tmp_path):
    outcome = hunt(tmp_path / "out", "--driver", driver(POSES[pose]), *SOUND)
    effort = effort_of(outcome)
    assert (outcome.results, effort["unconfirmed"]) == ({}, 0)
    if pose in ("a small old GPU", "no compiler"):  # the first has OpenCL 1.0
        assert (outcome.status, effort["kernels"], bool(effort["ended_early"])) == (3, 0, True)
    else:
        assert (outcome.status, effort["kernels"] + effort["left_out"]) == (0, 8)
        assert effort["kernels"] >= 3


# Each with what a reduced kernel must hold, and enough kernels of seed 1 to meet it.
COMPILER_FAULTS = {
    "group-id-zero": ("wrong-data", "get_group_id", 24),
    "one-group-too-many": ("wrong-data", "get_num_groups", 24),
    "work-dim-three": ("wrong-data", "get_work_dim", 24),
    "barrier-dropped": ("wrong-data", "barrier(", 24),
    "optimiser-crashes-on=switch": ("crash", "switch", 8),
}


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(fault, marks=pytest.mark.long if "crashes" in fault else pytest.mark.lab)
        for fault in COMPILER_FAULTS
    ],
)
def test_each_compiler_fault_is_found(fault, driver, tmp_path):
    harm, word, count = COMPILER_FAULTS[fault]
    words = ("--seed", 1, "--count", count, "--jobs", 2, "--no-evidence")
    outcome = hunt(tmp_path / "out", "--driver", driver(fault), *words)
    own = [
        case
        for case, result in outcome.findings.items()
        if result["harm"] == harm and word in file_of(outcome, case).read_text().split("!*/")[1]
    ]
    assert 1 <= len(own) <= 2, list(outcome.findings)


def test_a_compiler_that_builds_nothing_is_no_fault_of_a_kernel(driver, tmp_path):
    outcome = hunt(tmp_path / "out", "--driver", driver("compiler-broken"), *SOUND)
    assert (outcome.status, outcome.results) == (2, {})
    assert "ended early" in outcome.process.stdout


def test_a_launch_that_hangs_a_gpu_is_kept_and_never_repeated(driver, tmp_path):
    library = driver(f"gpu hangs=launch records-processes={tmp_path}/ids")
    outcome = hunt(tmp_path / "out", "--driver", library, *SOUND, "--timeout", 4, "--jobs", 2)
    assert (outcome.only["status"], outcome.only["violates_spec"]) == ("timeout", False)
    assert file_of(outcome, outcome.only["case"]).exists()
    assert len((tmp_path / "ids").read_text().split()) == 1
    effort = effort_of(outcome)
    assert (effort["failures"], effort["unconfirmed"], "GPU" in effort["ended_early"]) == (
        1,
        0,
        True,
    )


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_hunt_that_is_ended_keeps_its_finding(ending, driver, tmp_path):
    folder = tmp_path / "out"
    words = words_for(folder, "--driver", driver(WRONG_IDS), "--seed", 1, "--seconds", 600)
    with subprocess.Popen(
        [support.CLCANARY, *map(str, words)],
        env=support.environment(TMPDIR=tmp_path),
        stdout=subprocess.DEVNULL,
    ) as process:
        journal = folder / "journal.jsonl"
        wait_until(lambda: journal.exists() and '{"result"' in journal.read_text())
        process.send_signal(ending)
    assert process.returncode == (2 if ending == signal.SIGINT else -ending)
    support.clcanary("report", folder, "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    kept = [path.stem for path in (folder / "findings").iterdir()]
    assert "unfinished" in page
    assert "wrong data" in page
    assert any(name in page for name in kept)


def test_the_kernels_do_not_depend_on_the_jobs(driver, tmp_path):
    def sources_with(jobs):
        log = tmp_path / f"sources{jobs}"
        library = driver(f"records-sources={log}")
        hunt(
            tmp_path / f"out{jobs}", "--driver", library, "--seed", 1, "--count", 12, "--jobs", jobs
        )
        return sorted(log.read_text().split())

    assert sources_with(1) == sources_with(2) != []


def objections(outcome):
    return {
        case: (result["message"], result.get("output"))
        for case, result in outcome.results.items()
        if result["status"] != "pass" or "\tKernel: " in result.get("output", "")
    }


@pytest.mark.parametrize("count", [60, pytest.param(600, marks=pytest.mark.long)])
def test_oclgrind_agrees_with_the_interpreter(count, run, tmp_path):
    """docs/hunt.md tells what Oclgrind itself gets wrong."""
    library = support.oclgrind_library() or pytest.skip("needs Oclgrind")
    kernels = tmp_path / "kernels"
    support.clcanary("hunt", "--only-write", "--seed", 1, "--count", count, "--out", kernels)
    words = (kernels, "--driver", library, "--no-evidence")
    checks = {"OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable", "OCLGRIND_DATA_RACES": "1"}
    outcome = run(*words, **checks)
    assert (len(outcome.results), objections(outcome)) == (count, {})

    doubted = objections(run(*words, **checks, OCLGRIND_UNINITIALIZED="1"))
    assert len(doubted) <= count // 20
    sources = {case: (kernels / f"{case}.cl").read_text() for case in doubted}
    assert [case for case, source in sources.items() if not VECTOR_TYPE.search(source)] == []


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("--seconds", 5, "--count", 5), "not both"),
        (("--count", 0), "from 1 on"),
        (("--seconds", "-1"), "--seconds"),
        (("barrier",), "barrier"),
        (("--only-write", "--count", 5), "needs --seed"),
    ],
)
def test_bad_usage_is_refused(words, complaint, tmp_path):
    done = support.clcanary("hunt", *words, "--out", tmp_path / "out")
    assert (done.returncode, complaint in done.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
