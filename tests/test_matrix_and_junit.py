from xml.etree import ElementTree

import pytest

import support
from clcanary_reports.history import device_groups, find_turn
from clcanary_reports.junit import junit_xml
from clcanary_reports.loading import parse_run
from clcanary_reports.versions import version_key
from documents import (
    CRASH,
    PASS,
    SKIP,
    VIOLATION,
    hostile_run,
    real_run,
    result_of,
    with_result,
    with_second_device,
)


def version(driver_version, status, **device):
    return parse_run(
        with_result(real_run(driver_version=driver_version, **device), PASS, status=status), ""
    )


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("3.1+debian", (3, 1)),
        ("580.178.04", (580, 178, 4)),
        ("2026.22.10.0.01_160000", (2026, 22, 10, 0, 1, 160000)),
        ("Oclgrind 21.10", (21, 10)),
        ("1.2 (Oct 29 2020 23:01:05)", (1, 2)),
        ("r32p1", ()),
    ],
)
def test_versions_are_read_by_their_numbers(text, key):
    assert version_key(text) == key


def test_columns_are_grouped_by_device_and_ordered_by_version():
    runs = [
        version("10.0", "pass", name="cpu-renamed"),
        version("5.0", "fail"),
        version("580", "fail", name="A GPU", type="GPU"),
        version("6.0", "skip"),
        version("3.1+debian", "pass"),
        version("9.0", "crash"),
    ]
    cpu, gpu = device_groups(runs)
    assert [column.release for column in cpu] == ["3.1+debian", "5.0", "6.0", "9.0", "10.0"]
    assert find_turn(cpu, PASS).sentence == "last good 3.1+debian, first bad 5.0, fixed in 10.0"
    assert find_turn(gpu, PASS).last_good is None
    assert find_turn(cpu, SKIP) is None


def test_apples_columns_follow_the_macos_version_and_build():
    def mac(os_version, build):
        document = real_run(driver_version="1.2 1.0", platform={"name": "Apple"})
        document["host"].update(os="macOS", os_version=os_version, os_build=build)
        return parse_run(document, "")

    (group,) = device_groups(
        [mac("11.0", "20A1"), mac("10.15.7", "19H15"), mac("10.7", "11A1"), mac("10.15.7", "19H2")]
    )
    assert [column.run.host["os_build"] for column in group] == ["11A1", "19H2", "19H15", "20A1"]


def junit_cases(path, tmp_path, *options):
    assert (
        support.clcanary("report", path, "--junit", tmp_path / "junit.xml", *options).returncode
        == 0
    )
    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    return root, {case.get("name"): case for case in root.iter("testcase")}


def test_junit_tells_known_from_new_and_lost(save, tmp_path):
    document = with_result(real_run(), VIOLATION, known_issue=None) | {"complete": False}
    document["results"].remove(result_of(document, SKIP))
    root, cases = junit_cases(save(document), tmp_path, "--absent", "mac-3: down")
    assert cases[VIOLATION].find("failure").get("type") == "fail"
    assert cases[CRASH].find("skipped").get("message").startswith("Known issue pocl-")
    assert len(cases[PASS]) == 0
    assert {name for name, case in cases.items() if case.find("error") is not None} == {
        SKIP,
        "finish",
        "mac-3: down",
    }
    assert (root.get("tests"), root.get("failures"), root.get("errors")) == (
        str(len(cases)),
        "1",
        "3",
    )


def test_junit_is_well_formed_whatever_a_driver_says(save, tmp_path):
    _, cases = junit_cases(save(hostile_run()), tmp_path)
    assert cases[CRASH].find("failure").get("message").startswith("<script>alert(1)</script>")


def junit_of(*documents):
    return ElementTree.fromstring(junit_xml([parse_run(each, "") for each in documents], []))


def names_in(root):
    return [(case.get("classname"), case.get("name")) for case in root.iter("testcase")]


@pytest.mark.parametrize(
    ("kind", "old_name", "new_name"),
    [
        ("CPU", "pthread-skylake-Xeon", "cpu-skylake-avx512-Xeon"),
        ("GPU", "Radeon (navi21, LLVM 15.0.6)", "Radeon (navi21, LLVM 19.1.7)"),
    ],
)
def test_junit_names_outlast_labels_and_driver_versions(kind, old_name, new_name):
    old = real_run(type=kind, name=old_name, driver_version="3.1") | {"label": "a1b2"}
    new = real_run(type=kind, name=new_name, driver_version="7.1") | {"label": "c3d4"}
    old["complete"] = new["complete"] = False
    assert names_in(junit_of(old)) == names_in(junit_of(new))
    assert not any("." in class_name for class_name, _ in names_in(junit_of(new)))
    suite = junit_of(new).find("testsuite")
    assert suite.get("name").startswith(f"c3d4: {new_name}")
    properties = {item.get("name"): item.get("value") for item in suite.iter("property")}
    assert (properties["label"], properties["driver_version"]) == ("c3d4", "7.1")


def test_junit_keeps_like_devices_and_runs_apart():
    twins = with_second_device(real_run()) | {"complete": False}
    names = names_in(junit_of(twins, twins))
    assert len(set(names)) == len(names) == 2 * (len(twins["results"]) + 1)


def test_junit_keeps_to_the_attributes_of_the_schema():
    """Those of junit-10.xsd in Jenkins's xUnit plugin."""
    counts = {"name", "tests", "failures", "errors", "time"}
    root = junit_of(real_run())
    assert set(root.attrib) == counts
    assert [set(suite.attrib) for suite in root] == [counts | {"skipped"}]
