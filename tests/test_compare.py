import json

import pytest

import support
from documents import (
    CRASH,
    PASS,
    SKIP,
    VIOLATION,
    real_run,
    result_of,
    with_result,
    with_second_device,
)

REFUSED = {
    "status": "fail",
    "violates_spec": True,
    "error": {"call": "c", "code": -54, "name": "CL_INVALID_WORK_GROUP_SIZE"},
}


@pytest.fixture
def compare(save):
    def run(old, new, *options):
        done = support.clcanary("compare", save(old), save(new), "--json", *options)
        changes = json.loads(done.stdout) if done.stdout else {}
        sections = ("regressions", "fixes", "changed", "missing", "added")
        found = {
            key: [item["case"] for item in changes[key]] for key in sections if changes.get(key)
        }
        return done, found, changes

    return run


@pytest.mark.parametrize(
    ("case", "fields", "section", "status"),
    [
        (PASS, {}, None, 0),
        (PASS, REFUSED, "regressions", 1),
        (PASS, {**REFUSED, "known_issue": "some-issue"}, "regressions", 1),
        (PASS, {"status": "interrupted"}, "regressions", 1),
        (PASS, {"status": "skip"}, "missing", 1),
        (PASS, {"status": "error"}, "missing", 1),
        (PASS, {"status": "note"}, "changed", 0),
        (SKIP, REFUSED, "regressions", 1),
        (VIOLATION, {"status": "pass"}, "fixes", 0),
        (VIOLATION, {"status": "skip"}, "missing", 1),
        (VIOLATION, {"status": "crash"}, "regressions", 1),
        (VIOLATION, REFUSED, "regressions", 1),
        (CRASH, {"signal": "SIGBUS"}, "changed", 0),
    ],
)
def test_each_change_has_its_section(case, fields, section, status, compare):
    done, found, _ = compare(real_run(), with_result(real_run(), case, **fields))
    assert (found, done.returncode) == ({section: [case]} if section else {}, status)


def test_a_lost_result_is_never_a_success(compare):
    new = real_run()
    new["results"].remove(result_of(new, VIOLATION))
    done, found, _ = compare(real_run(), new)
    assert (found, done.returncode) == ({"missing": [VIOLATION]}, 1)


def test_a_gpu_run_that_landed_on_the_cpu_has_lost_everything(compare):
    old = real_run(type="GPU", name="A GPU", platform={"name": "Vendor"})
    done, found, _ = compare(old, real_run())
    assert (len(found["missing"]), done.returncode) == (len(old["results"]), 1)


def test_a_changed_limit_stands_beside_its_case(save, tmp_path):
    old, new = real_run(), with_result(real_run(), PASS, **REFUSED)
    result_of(old, PASS)["observed"]["kernel_group_limit"] = 1024
    result_of(new, PASS)["observed"]["kernel_group_limit"] = 128
    new["devices"][0]["limits"]["max_work_item_sizes"] = [1024, 1, 1]
    new["devices"][0]["extensions"].remove("cl_khr_fp64")
    next(case for case in new["cases"] if case["id"] == PASS)["revision"] = "edited"
    shown = support.clcanary(
        "compare", save(old), save(new), "--out", tmp_path / "page.html"
    ).stdout
    beside_case = shown.partition(PASS)[2]
    assert "kernel group limit 1024 -> 128" in beside_case
    assert "-> 1024x1x1" in beside_case
    assert "the case itself changed" in beside_case
    assert "extensions removed: cl_khr_fp64" in shown
    assert "kernel group limit 1024 -&gt; 128" in (tmp_path / "page.html").read_text()


def test_devices_pair_through_a_new_name_and_order(compare):
    old = with_second_device(real_run(), name="A GPU", type="GPU", platform={"name": "Vendor"})
    new = with_second_device(
        real_run(name="A GPU", type="GPU", platform={"name": "Vendor"}),
        **{**old["devices"][0], "id": "d1", "name": "cpu-renamed", "driver_version": "5.0"},
    )
    _, found, changes = compare(old, new)
    assert found == {}
    assert sorted((pair["old"][:5], pair["new"][:5]) for pair in changes["devices"]) == [
        ("A GPU", "A GPU"),
        ("pthre", "cpu-r"),
    ]


def test_ambiguous_pairing_asks_and_takes_an_option(compare):
    new = with_second_device(real_run(driver_version="5.0"), driver_version="6.0")
    with_result(new, PASS, **REFUSED)
    done, _, _ = compare(real_run(), new)
    assert (done.returncode, "ambiguous" in done.stderr, "--pair d0=d0" in done.stderr) == (
        2,
        True,
        True,
    )
    assert compare(real_run(), new, "--pair", "d0=5.0")[1]["regressions"] == [PASS]
    assert compare(real_run(), new, "--pair", "d0=d1")[0].returncode == 0


def test_a_driver_that_stops_loading_is_a_regression(compare):
    new = real_run()
    new["drivers"].append({"library": "libgpu.so", "status": "crash", "message": "It crashed."})
    assert compare(real_run(), new)[0].returncode == 1


def test_a_baseline_fails_only_what_got_worse(driver, run):
    cases = ("local-memory/minimum-size", "query/version-strings")
    library = driver("local-bytes=9")
    baseline = run(*cases, "--driver", library)
    assert baseline.status == 1
    assert run(*cases, "--driver", library, "--baseline", baseline.folder).status == 0
    assert run(cases[0], "--driver", library, "--baseline", baseline.folder).status == 0
    worse = run(
        *cases,
        "--driver",
        driver("local-bytes=9 numeric-version-differs"),
        "--baseline",
        baseline.folder,
        report=True,
    )
    assert worse.status == 1
    assert "something got worse" in (worse.folder / "comparison.html").read_text()
    assert "new finding" not in worse.process.stdout
    assert "<h1>Worse than the baseline: 1 regression" in (worse.folder / "report.html").read_text()
    same = run(*cases, "--driver", library, "--baseline", baseline.folder, report=True)
    assert "<h1>Nothing new since the baseline" in (same.folder / "report.html").read_text()


def test_a_named_pair_is_not_also_compared_in_reverse(save):
    both = save(with_second_device(real_run(), driver_version="5.0"))
    answer = json.loads(support.clcanary("compare", both, both, "--pair", "d0=d1", "--json").stdout)
    assert [("3.1" in pair["old"], "5.0" in pair["new"]) for pair in answer["devices"]] == [
        (True, True)
    ]


def test_a_changed_environment_is_mentioned(save):
    new = {**real_run(), "environment": {"POCL_WORK_GROUP_METHOD": "cbs"}}
    shown = support.clcanary("compare", save(real_run()), save(new)).stdout
    assert "Environment: POCL_WORK_GROUP_METHOD (unset) -> cbs" in shown
