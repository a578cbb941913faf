"""A legal driver is never accused."""

import re
from itertools import product

import pytest

import support
from oddities import BEYOND_THE_POSE, EMBEDDED, NOTED, ODDITIES, POSES

# Each driver runs every scenario in C, so .ci/run takes these, and `-m lab` the others.
IN_CI = ("plain", "Apple's CPU device", "an embedded profile")
# With the cases that go down the specification, it has time only for those that build least.
POSED_IN_CI = [("an embedded profile", "errors"), ("a small old GPU", "info")]
# Some of those cases make PoCL hang.
BRIEFLY = ("--timeout", "30", "--no-evidence")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=getattr(pytest.mark, "long" if name in IN_CI else "lab"))
        for name in ODDITIES
    ],
)
def test_legal_driver_gives_no_finding(name, driver, run):
    switches, expected = ODDITIES[name]
    outcome = run(*support.c_cases(), "--driver", driver(switches))

    assert {case: result["message"] for case, result in outcome.findings.items()} == {}
    assert outcome.status == 0
    assert {case: outcome.results[case]["status"] for case in expected} == expected


def troubles(outcome):
    """Each finding and error, by case and part. "" names what a case does outside its parts."""
    found = {}
    for case, result in outcome.results.items():
        parts = result.get("parts", [])
        is_of_a_part = any(part["status"] == result["status"] for part in parts)
        for part in parts if is_of_a_part else [*parts, result]:
            if part["status"] in {*support.FINDINGS, "error"}:
                found[case, part.get("name", "")] = part
    return found


@pytest.mark.parametrize(
    "name, area",
    [
        pytest.param(*pair, marks=pytest.mark.long if pair in POSED_IN_CI else pytest.mark.lab)
        for pair in product(POSES, support.RULE_AREAS)
    ],
)
def test_legal_driver_adds_nothing_to_the_faults_of_pocl(name, area, driver, run):
    switches = POSES[name]
    outcome = run(f"{area}/*", "--driver", driver(f"{switches} real-names"), *BRIEFLY)
    assert outcome.document["complete"]

    # PoCL's known issues cover the faults that come and go, and spare most of a second run.
    excused = [BEYOND_THE_POSE.get(switch) for switch in switches.split()]
    suspects = {
        where: part["message"]
        for where, part in troubles(outcome).items()
        if not part.get("known_issue") and where not in excused
    }
    cases = sorted({case for case, _ in suspects})
    of_pocl = troubles(run(*cases, "--driver", driver("transparent"), *BRIEFLY)) if cases else {}
    assert {where: message for where, message in suspects.items() if where not in of_pocl} == {}


def test_hunted_kernels_with_longs_or_atomics_need_the_full_profile():
    """The next test takes minutes to find that out on OpenCL 1.1."""
    texts = {path.name: path.read_text() for path in (support.ROOT / "cases/hunted").glob("*.cl")}
    demanding = {
        name
        for name, text in texts.items()
        if re.search(r"\bu?long\d*\b|\batomic_", text.partition("!*/")[2])
    }
    assert demanding
    assert {name for name in demanding if "needs: full-profile" not in texts[name]} == set()


@pytest.mark.parametrize(
    "version", [pytest.param(10, marks=pytest.mark.long), pytest.param(11, marks=pytest.mark.lab)]
)
def test_kernel_files_ask_nothing_optional_of_an_embedded_device(version, driver, run):
    files = sorted(
        case for case, about in support.catalogue().items() if about["file"].endswith(".cl")
    )
    files.remove("barrier/local-id-zero-after-untaken-return")  # PoCL hangs in it
    outcome = run(*files, "--driver", driver(f"{EMBEDDED} version={version}"))
    assert outcome.results["compiler/offset-pointer-gather"]["status"] == "pass"

    # PoCL's own miscompilations show through the simulated driver, so they are set aside.
    suspects = run(*outcome.findings, "--driver", driver()).findings if outcome.findings else {}
    assert {
        case: result["message"]
        for case, result in outcome.findings.items()
        if result["error"] or case not in suspects
    } == {}


@pytest.mark.parametrize(
    "body, builds",
    [
        ("out[get_global_id(0)] = get_global_id(0) + 1;", True),
        ("out[get_global_id(0)] = (long)get_global_id(0) + 1;", False),
        ("atomic_xchg(out + get_global_id(0), get_global_id(0) + 1);", False),
    ],
)
def test_the_embedded_device_lacks_what_it_may(body, builds, driver, run, folder_of):
    folder = folder_of(support.kernel_file(body=body))
    result = run(folder, "--driver", driver(EMBEDDED)).only
    logs = "".join(step.get("log", "") for step in result.get("steps", []))
    assert (result["status"] == "pass", "error" not in logs) == (builds, builds)


@pytest.mark.parametrize("switches, case, says", NOTED, ids=[row[0] for row in NOTED])
def test_what_the_text_leaves_open_is_a_note(switches, case, says, driver, run):
    result = run(case, "--driver", driver(switches)).only
    assert (result["status"], result["violates_spec"]) == ("note", False)
    assert says in result["message"]


def test_a_version_that_we_have_not_read_is_not_accused_even_of_wrong_data(driver, run):
    result = run("work-item/ids-256x1", "--driver", driver("version=42 local-id-zero")).only
    assert (result["status"], result["violates_spec"]) == ("fail", False)


def test_a_watchdog_may_end_only_the_long_launch(driver, run):
    short = run("compiler/nested-uint-loops", "--driver", driver("every-launch-aborts=5")).only
    assert (short["status"], short["error"]["name"]) == ("note", "CL_OUT_OF_RESOURCES")


def test_a_rejected_semicolon_is_a_note(driver, run):
    result = run("compiler/trailing-semicolon", "--driver", driver("semicolon-rejected")).only
    assert (result["status"], result["error"]["code"]) == ("note", -11)
    assert "extra semicolon" in next(step["log"] for step in result["steps"] if "log" in step)


def test_a_compiler_that_builds_nothing_is_neither_accused_nor_praised(driver, run):
    cases = (
        "work-group/indivisible",
        "local-memory/far-over-limit-static",
        "compiler/trailing-semicolon",
    )
    for result in run(*cases, "--driver", driver("compiler-broken")).results.values():
        assert (result["status"], result["violates_spec"], result["setup_problem"]) == (
            "fail",
            False,
            True,
        )
