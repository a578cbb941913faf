"""On PoCL a builder outlives failures. It must save work, and change no verdict."""

import pytest

import support

RIGHT = support.kernel_file()
WRONG = support.kernel_file("arg_out: 0 buffer int[2] 1 7")
REFUSED = support.kernel_file(body="no such statement;")
MUST_BE_REFUSED = "/*!\n[config]\nexpect_build_fail: true\n!*/\nno such declaration;\n"
UNFIT = support.kernel_file(config="require_device_extensions: cl_no_such_extension")
MALFORMED = support.kernel_file("arg_out: 0 buffer int[2] 1 two")


@pytest.fixture
def work_by_process(driver, run, tmp_path):
    """Runs clcanary. Gives a word for each process: B for a build, L for a launch."""

    def observe(*words, switches="real-platform-name"):
        log = tmp_path / "moments"
        run(*words, "--driver", driver(f"{switches} records-moments={log}"))
        work = {}
        for process, moment in map(str.split, log.read_text().splitlines()):
            if moment in ("build", "launch"):
                work[process] = work.get(process, "") + moment[0].upper()
        return list(work.values())

    return observe


def test_passing_files_need_no_builder(folder_of, work_by_process):
    assert work_by_process(folder_of(RIGHT, RIGHT, RIGHT)) == ["BLBLBL"]


def test_one_builder_serves_several_failures(folder_of, work_by_process):
    work = work_by_process(folder_of(WRONG, RIGHT, WRONG, RIGHT))
    assert work == ["BL", "BL", "BBBBB", "BL", "BLBL", "BL", "BL", "BL"]


def test_the_builder_becomes_the_worker_once_failures_stop(folder_of, work_by_process):
    work = work_by_process(folder_of(WRONG, *[RIGHT] * 14))
    assert work == ["BL", "BL", "B" * 13 + "BL" * 2, "BL", "BL" * 12]


def test_the_builder_becomes_the_worker_for_a_c_case(work_by_process):
    cases = ("work-group/small-global-20", "work-group/single-group-256")
    work = work_by_process(*cases, switches="real-platform-name local-id-zero")
    assert [word for word in work if word.startswith("BB")] == ["BBL"]


@pytest.mark.parametrize(("switches", "options"), [("", []), ("real-platform-name", ["--isolate"])])
def test_other_drivers_and_isolated_runs_have_no_builder(
    switches, options, folder_of, work_by_process
):
    assert work_by_process(folder_of(WRONG, RIGHT), *options, switches=switches) == ["BL"] * 4


def test_a_crash_in_the_builder_is_not_lost(folder_of, driver, run):
    library = driver("real-platform-name builds-at-most=1")
    result = run(folder_of(WRONG, RIGHT), "--driver", library).results["001"]
    assert (result["status"], result["call"], result["flaky"]) == ("crash", "clBuildProgram", True)
    attempts = [(attempt["status"], attempt["earlier_cases"]) for attempt in result["attempts"]]
    assert attempts == [("crash", 1), ("pass", 0)]


def test_a_former_builder_is_retired_after_as_many_cases_as_any_worker(folder_of, pocl, run):
    results = run(folder_of(WRONG, *[UNFIT] * 256), "--driver", pocl).results
    earlier = [results[case]["attempts"][0]["earlier_cases"] for case in ("255", "256")]
    assert earlier == [255, 0]


def test_results_are_those_of_isolated_runs(folder_of, pocl, run):
    def essence(result):
        steps = [
            {**step, "log": "log" in step}  # a log names a temporary file
            for step in result["steps"]
            if step.get("call") not in ("clCreateContext", "clCreateCommandQueue")
        ]
        attempts = [attempt["status"] for attempt in result["attempts"]]
        return result["status"], result["message"], result["error"], attempts, steps

    folder = folder_of(WRONG, RIGHT, UNFIT, MUST_BE_REFUSED, REFUSED, WRONG, MALFORMED, RIGHT)
    shared, isolated = (
        [essence(result) for result in run(folder, "--driver", pocl, *options).results.values()]
        for options in ([], ["--isolate"])
    )
    assert [found[0] for found in shared] == "fail pass skip pass fail fail error pass".split()
    assert shared == isolated
