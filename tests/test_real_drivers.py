"""The whole catalogue on real drivers. These are long, so only .ci/run asks for them."""

import json
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest

import support
from check_reproducers import build_reproducer, run_reproducer
from clcanary_reports.loading import load_run

pytestmark = pytest.mark.long
HANG_SECONDS = 5
# Oclgrind takes most of a minute over each, and smaller cases launch the same kernel.
SLOW_REPEATS = {"work-item/ids-256x1", "work-item/ids-null-local"}
NEVER_LAUNCHED = {"take_values"}


def scenarios():
    return set(support.catalogue()) - {*support.rule_cases(), *support.builtin_cases()}


def cases_that_hang_on(platform):
    hangs = [e for e in known_issues_of(platform) if e["symptom"]["status"] == "timeout"]
    return sorted({case for entry in hangs for case in entry["cases"]})


@pytest.mark.parametrize("hanging", [False, True])
def test_every_finding_on_pocl_has_a_reproducer_that_shows_it(hanging, pocl, run, tmp_path):
    hangs = scenarios() & set(cases_that_hang_on("Portable Computing Language"))
    cases = sorted(hangs if hanging else scenarios() - hangs)
    seconds = HANG_SECONDS if hanging else 120
    outcome = run(*cases, "--driver", pocl, "--timeout", seconds, "--no-evidence", report=True)
    support.assert_valid(outcome.document, "results")
    assert (outcome.document["complete"], len(outcome.results)) == (True, len(cases))
    assert outcome.status in (0, 1)
    if outcome.document["devices"][0]["driver_version"] == "3.1+debian":
        assert [
            case for case, result in outcome.findings.items() if not result["known_issue"]
        ] == []

    loaded = load_run(str(outcome.folder))
    for case, result in outcome.findings.items():
        program = build_reproducer(
            loaded, loaded.devices[0], loaded.results["d0", case], tmp_path / case
        )
        trial = run_reproducer(program, pocl, seconds, support.environment())
        assert trial.shows_fault or result["flaky"], (case, trial.output)


def known_issues_of(platform):
    entries = json.loads(support.clcanary("known", "list", "--json").stdout)
    return [entry for entry in entries if entry["applies_to"].get("platform") == platform]


def names(entry, trouble, key):
    parts = entry["symptom"].get("part", "*")
    return any(fnmatch(trouble.case, case) for case in entry.get(key, [])) and any(
        fnmatch(trouble.part, part) for part in ([parts] if isinstance(parts, str) else parts)
    )


# Oclgrind runs the areas that build most in CI, and `-m lab` has them on PoCL.
@pytest.mark.parametrize(
    "area",
    [
        pytest.param(area, marks=pytest.mark.lab if area in ("data", "language") else ())
        for area in support.RULE_AREAS
    ],
)
def test_every_rule_that_pocl_breaks_is_known_and_reproduced(area, pocl, run, tmp_path):
    outcome = run(f"{area}/*", "--driver", pocl, "--timeout", 30, "--no-evidence", report=True)
    support.assert_valid(outcome.document, "results")
    assert outcome.document["complete"]
    assert [case for case, result in outcome.results.items() if result["status"] == "error"] == []
    if outcome.document["devices"][0]["driver_version"] != "3.1+debian":
        return

    # Whether an invalid call that PoCL accepts also crashes it depends on what lies in memory. So
    # an entry need only name the part.
    entries = known_issues_of("Portable Computing Language")
    loaded = load_run(str(outcome.folder))
    for result in loaded.results.values():
        steady = [
            trouble
            for trouble in result.troubles
            if not any(names(entry, trouble, "may_show_in") for entry in entries)
        ]
        assert [t.message for t in steady if not any(names(e, t, "cases") for e in entries)] == []
        for trouble in [t for t in steady if t.status != "timeout" and not t.flaky][:1]:
            program = build_reproducer(loaded, loaded.devices[0], trouble, tmp_path / result.case)
            trial = run_reproducer(program, pocl, 120, support.environment())
            assert trial.shows_fault, (result.case, trouble.part, trial.output)


def launched_source(result):
    calls = [step for step in result["steps"] if "call" in step]
    has_launched = any(step["call"] == "clWaitForEvents" for step in calls)
    return "".join(step["args"].get("source", "") for step in calls) if has_launched else ""


def test_oclgrind_finds_our_kernels_valid(run):
    library = support.oclgrind_library() or pytest.skip("needs Oclgrind")
    exceptions = json.loads((support.ROOT / "tests" / "oclgrind_exceptions.json").read_text())
    unjudged = set(exceptions["not_judged"])
    partly = set(exceptions["judged_without_uninitialized"])
    assert unjudged | partly <= set(support.catalogue())
    wholly = scenarios() - unjudged - partly - SLOW_REPEATS
    options = {"OCLGRIND_DATA_RACES": "1"}
    results = {
        **run(*sorted(partly), "--driver", library, **options).results,
        **run(*sorted(wholly), "--driver", library, **options, OCLGRIND_UNINITIALIZED="1").results,
    }

    # Such a case would fail this test on some runs only.
    assert [case for case in wholly if "read_image" in launched_source(results[case])] == []
    outputs = {case: result.get("output", "") for case, result in results.items()}
    assert {
        case: text for case, text in outputs.items() if "\tKernel: " in text or "FATAL" in text
    } == {}
    assert [
        case
        for case, result in results.items()
        if result["status"] in support.FINDINGS and not result["known_issue"]
    ] == []
    # A kernel that no case launched here has not been checked.
    launched = "".join(map(launched_source, results.values()))
    sources = {
        case: (support.ROOT / support.catalogue()[case]["file"]).read_text() for case in scenarios()
    }
    used, excused = "".join(sources.values()), "".join(sources[case] for case in unjudged)
    unchecked = {
        path.stem
        for path in (support.ROOT / "cases" / "kernels").glob("*.cl")
        if f'"{path.stem}"' in used
        and f'"{path.stem}"' not in excused
        and path.read_text() not in launched
    }
    assert unchecked == NEVER_LAUNCHED


def test_oclgrind_finds_the_kernels_of_the_rules_valid(run):
    """As far as it can run them: it has OpenCL 1.2, and none of the extensions."""
    library = support.oclgrind_library() or pytest.skip("needs Oclgrind")
    exceptions = json.loads((support.ROOT / "tests" / "oclgrind_exceptions.json").read_text())
    assert set(exceptions["rules_not_judged"]) <= set(support.rule_cases())
    cases = [
        case
        for case in support.rule_cases()
        if case.startswith(("data/", "language/", "object/"))
        and case not in exceptions["rules_not_judged"]
    ]
    outcome = run(
        *cases, "--driver", library, "--no-evidence", "--timeout", 30, OCLGRIND_DATA_RACES="1"
    )
    assert sum(result["status"] == "pass" for result in outcome.results.values()) >= 20
    outputs = {
        case: "".join(each.get("output", "") for each in (result, *result["attempts"]))
        for case, result in outcome.results.items()
    }
    assert {case: text[:300] for case, text in outputs.items() if "\tKernel: " in text} == {}


def test_all_of_piglits_files_load(driver, run):
    listing = subprocess.run(
        ["dpkg", "-L", "piglit"], capture_output=True, text=True
    ).stdout.split()
    folders = [
        Path(line)
        for line in listing
        if line.endswith(("/tests/cl/program", "/generated_tests/cl"))
    ]
    if not folders:
        pytest.skip("needs Debian's piglit package")
    outcome = run(*folders, "--driver", driver("no-compiler"))
    assert len(outcome.results) > 600
    assert {
        result["message"] for result in outcome.results.values() if result["status"] != "skip"
    } == set()
