import copy
import json
import re
from fnmatch import fnmatch

import jsonschema
import pytest

import support
from documents import CRASH, PASS, real_run, with_result, with_second_device

CASE = "work-group/indivisible"
ENTRY = {
    "id": "sim-wrong-code",
    "summary": "Gives the wrong code.",
    "cases": [CASE],
    "symptom": {"status": "fail", "code": -30},
    "applies_to": {"platform": "simulated", "driver_version": {"from": "1.0", "to": "2.1"}},
}


def test_shipped_entries_are_sound():
    paths = sorted((support.ROOT / "known-issues").glob("*.json"))
    assert paths
    for path in paths:
        check_shipped_entry(path)


def check_shipped_entry(path):
    entry = json.loads(path.read_text())
    support.assert_valid(entry, "known-issue")
    assert (entry["id"], bool(entry["seen_on"])) == (path.stem, True)
    if entry["applies_to"].get("platform") in ("Clover", "rusticl"):
        assert entry["applies_to"]["device"] == "llvmpipe", path  # Mesa also drives real GPUs
    for pattern in entry["cases"] + entry.get("may_show_in", []):
        is_of_a_hunt = pattern.startswith("hunt/")  # whose ids no list holds
        assert is_of_a_hunt or any(fnmatch(case, pattern) for case in support.catalogue()), pattern


@pytest.mark.parametrize(
    ("switches", "status", "known", "fixed"),
    [
        ("refuses-with=30 driver-version=2.1.9+debian", 0, "sim-wrong-code", None),
        ("refuses-with=30 driver-version=2.10", 1, None, None),
        ("refuses-with=30 driver-version=unknown", 1, None, None),
        ("refuses-with=55", 1, None, None),
        ("crash-on-invalid-launch", 1, None, None),
        ("", 0, None, ["sim-wrong-code"]),
    ],
)
def test_only_the_same_failure_on_the_same_versions_is_known(
    switches, status, known, fixed, driver, run, save
):
    outcome = run(
        CASE, "--driver", driver(switches), "--known-issues", save(ENTRY, "mine/a.json").parent
    )
    assert (outcome.status, outcome.only["known_issue"], outcome.only.get("fixed_issues")) == (
        status,
        known,
        fixed,
    )
    assert (outcome.only["status"] == "pass") == (switches == "")


def test_a_known_part_does_not_hide_a_new_one(driver, run, save, tmp_path):
    tests = "arg_out: 0 buffer int[2] 1 8\n[test]\narg_out: 0 buffer int[2] 1 9"
    (tmp_path / "two.cl").write_text(support.kernel_file(tests))
    entry = ENTRY | {"cases": ["two"], "symptom": {"status": "fail", "message": "expected 8"}}
    assert (
        run(
            tmp_path / "two.cl",
            "--driver",
            driver(),
            "--known-issues",
            save(entry, "mine/a.json").parent,
        ).status
        == 1
    )


def test_a_known_hang_is_not_waited_out_twice(driver, run, save):
    entry = ENTRY | {"symptom": {"status": "timeout"}}
    outcome = run(
        CASE,
        "--driver",
        driver("hangs=launch"),
        "--timeout",
        "4",
        "--known-issues",
        save(entry, "mine/a.json").parent,
    )
    assert (outcome.status, len(outcome.only["attempts"])) == (0, 1)


def test_a_draft_matches_the_result_it_came_from(driver, run, save):
    library = driver("crash-on-invalid-launch")
    draft = json.loads(
        support.clcanary("known", "add", run(CASE, "--driver", library).folder, CASE).stdout
    )
    support.assert_valid(draft, "known-issue")
    assert (
        run(CASE, "--driver", library, "--known-issues", save(draft, "mine/a.json").parent).status
        == 0
    )


def test_an_apple_issue_goes_by_the_macos_version(save):
    def mac(os_version):
        document = real_run(driver_version="1.2 1.0", platform={"name": "Apple"})
        document["host"].update(os="macOS", os_version=os_version, os_build="19H2")
        return save(document)

    draft = json.loads(support.clcanary("known", "add", mac("10.15.7"), CRASH).stdout)
    assert "driver_version" not in draft["applies_to"]
    draft["applies_to"]["os_build"] = "19H*"
    folder = save(draft, "mine/a.json").parent
    assert (
        f"{draft['id']}: matches"
        in support.clcanary("known", "why", mac("10.15.7"), CRASH, "--known-issues", folder).stdout
    )
    assert (
        "missed  os_version"
        in support.clcanary("known", "why", mac("11.0"), CRASH, "--known-issues", folder).stdout
    )


def test_why_shows_the_condition_that_missed(save):
    shown = support.clcanary(
        "known", "why", save(with_result(real_run(), CRASH, signal="SIGILL")), CRASH
    ).stdout
    assert "matched platform" in shown
    assert "missed  signal" in shown


def test_add_needs_one_finding(save):
    assert "is no finding" in support.clcanary("known", "add", save(real_run()), PASS).stderr
    assert (
        "--device"
        in support.clcanary("known", "add", save(with_second_device(real_run())), CRASH).stderr
    )


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("summary", None, "field 'summary' is missing"),
        ("cases", "one", "field 'cases' must be a list"),
        ("cases", [], "field 'cases' names no case"),
        ("symptom.code", "-30", "field 'symptom.code' must be a whole number"),
        ("symptom.status", "pass", "field 'symptom.status' must be fail"),
        (
            "applies_to.platfrom",
            "x",
            "unknown field 'applies_to.platfrom'. Did you mean 'platform'?",
        ),
        ("applies_to.platform", None, "needs a platform or a device"),
        (
            "applies_to.driver_version.to",
            5.0,
            "field 'applies_to.driver_version.to' must be a version",
        ),
        ("format", 2, "needs a newer clcanary"),
    ],
)
def test_a_bad_entry_is_refused_by_the_runner_and_the_schema(path, value, says, save):
    entry = copy.deepcopy(ENTRY)
    *parents, key = path.split(".")
    record = entry
    for parent in parents:
        record = record[parent]
    record[key] = value
    if value is None:
        del record[key]
    file = save(entry, "mine/bad.json")
    done = support.clcanary("known", "list", "--known-issues", file.parent)
    assert (
        done.returncode,
        bool(re.search(rf"{file}:\d+: ", done.stderr)),
        says in done.stderr,
    ) == (2, True, True), done.stderr
    with pytest.raises(jsonschema.ValidationError):
        support.assert_valid(entry, "known-issue")


def test_an_entry_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "a.json").write_text("\ufeff" + json.dumps(ENTRY, indent=1).replace("\n", "\r\n"))
    assert ENTRY in json.loads(
        support.clcanary("known", "list", "--json", "--known-issues", tmp_path).stdout
    )


def test_a_slip_is_placed_at_its_line(tmp_path):
    text = json.dumps(ENTRY, indent=1).replace("-30", '"-30"')
    (tmp_path / "a.json").write_text(text)
    line = next(number for number, line in enumerate(text.splitlines(), 1) if '"code"' in line)
    done = support.clcanary("known", "list", "--known-issues", tmp_path)
    assert f"a.json:{line}: field 'symptom.code'" in done.stderr


@pytest.mark.parametrize(
    ("name", "changes", "says"),
    [
        ("a.json.txt", {}, "a.json.txt is ignored"),
        ("a.json", {"cases": ["work-group/indivisble"]}, "has the case 'work-group/indivisble'"),
        ("a.json", {"applies_to": {"platform": "simulted"}}, "applies to no device here (platform"),
        ("a.json", {"symptom": {"status": "fail", "rule": "ND-X"}}, "there is no rule 'ND-X'"),
    ],
)
def test_an_entry_that_is_ignored_is_named(name, changes, says, driver, run, save):
    folder = save(ENTRY | changes, f"mine/{name}").parent
    outcome = run(CASE, "--driver", driver("refuses-with=30"), "--known-issues", folder)
    assert (outcome.status, says in outcome.process.stderr) == (1, True)


def test_a_note_is_no_fix(driver, run, save):
    folder = save(ENTRY | {"cases": ["work-group/square-16x16"]}, "mine/a.json").parent
    result = run(
        "work-group/square-16x16", "--driver", driver("out-of-resources"), "--known-issues", folder
    ).only
    assert (result["status"], "fixed_issues" in result) == ("note", False)


@pytest.mark.parametrize(("output", "status"), [("LAST WORDS", 0), ("other words", 1)])
def test_a_crash_can_be_told_by_what_the_driver_printed(output, status, driver, run, save):
    symptom = {"status": "crash", "signal": "SIGSEGV", "harm": "crash", "output": output}
    folder = save(ENTRY | {"symptom": symptom}, "mine/a.json").parent
    assert (
        run(CASE, "--driver", driver("crashes=launch"), "--known-issues", folder).status == status
    )


def test_drafts_for_names_that_differ_outside_ascii_have_two_ids(save):
    def draft_id(name):
        text = json.dumps(real_run()).replace(CRASH, name)
        return json.loads(support.clcanary("known", "add", save(json.loads(text)), name).stdout)[
            "id"
        ]

    assert draft_id("ядро") != draft_id("цикл")


@pytest.mark.parametrize(
    ("more", "harm", "status"), [("", "invalid-accepted", 0), ("local-id-zero", "wrong-data", 1)]
)
def test_a_limit_that_is_known_to_be_ignored_hides_no_wrong_data(
    more, harm, status, driver, run, save
):
    case = "work-item/ids-256x1"
    entry = ENTRY | {
        "cases": [case],
        "symptom": {"status": "fail", "code": 0, "rule": "ND-KERNEL-MAX"},
    }
    library = driver(f"kernel-limit=32 kernel-limit-unchecked {more}")
    outcome = run(case, "--driver", library, "--known-issues", save(entry, "mine/a.json").parent)
    assert (outcome.only["rule"], outcome.only["harm"], outcome.status) == (
        "ND-KERNEL-MAX",
        harm,
        status,
    )


@pytest.mark.parametrize(("output", "status"), [("'nonsense'", 0), ("'other'", 1)])
def test_a_refused_build_can_be_told_by_its_log(output, status, driver, run, save, folder_of):
    symptom = {"status": "fail", "code": -11, "output": f"undeclared identifier {output}"}
    known = (
        "--known-issues",
        save(ENTRY | {"cases": ["000"], "symptom": symptom}, "mine/a.json").parent,
    )
    outcome = run(folder_of(support.kernel_file(body="nonsense;")), "--driver", driver(), *known)
    why = support.clcanary("known", "why", outcome.folder, "000", *known).stdout
    assert (outcome.status, "missed  output" in why) == (status, bool(status))
