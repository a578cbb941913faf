import json
import re
import shutil
import subprocess
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import support
from check_reproducers import COMPILE, run_reproducer
from clcanary_reports import text
from documents import (
    CRASH,
    PASS,
    SKIP,
    VIOLATION,
    WRONG_DATA,
    hostile_run,
    is_contained,
    real_run,
    result_of,
    with_result,
    with_second_device,
)

FILES = ["ticket.md", "repro.c", "kernel.cl", "report.html", "results.json"]


@pytest.fixture
def ticket(save, tmp_path):
    def write(document, case, *options):
        done = support.clcanary(
            "ticket",
            save(document),
            case,
            *options,
            "--out",
            tmp_path / "ticket",
            CLCANARY_LOADER="none",
        )
        assert done.returncode == 0, done.stderr
        return tmp_path / "ticket"

    return write


def test_a_ticket_has_its_files_and_their_zip(ticket):
    folder = ticket(real_run(), VIOLATION)
    with zipfile.ZipFile(folder / "large-range-offset-overflows.zip") as bundle:
        assert {name: bundle.read(name) for name in bundle.namelist()} == {
            name: (folder / name).read_bytes() for name in FILES
        }
    document = json.loads((folder / "results.json").read_text())
    support.assert_valid(document, "results")
    assert len(document["results"]) == 1
    assert is_contained(result_of(real_run(), VIOLATION), document["results"][0])
    assert document["devices"] == real_run()["devices"]
    assert "clcanary" not in (folder / "repro.c").read_text()
    assert len((folder / "repro.c").read_text().splitlines()) < 150


def test_the_text_answers_a_vendors_questions(ticket, save):
    document = with_second_device(real_run(), name="Another device", type="GPU")
    next(r for r in document["results"] if (r["device"], r["case"]) == ("d1", WRONG_DATA))[
        "status"
    ] = "pass"
    next(case for case in document["cases"] if case["id"] == PASS)["control_of"] = WRONG_DATA
    older = save(with_result(real_run(driver_version="3.0"), WRONG_DATA, status="pass"))
    written = (ticket(document, WRONG_DATA, "--history", older) / "ticket.md").read_text()
    for part in (
        "Driver version: 3.1+debian",
        "## Expected behaviour",
        "Specification: OpenCL C",
        "2 of 2 attempts",
        "Passes on Another device",
        f"Control {PASS}: pass",
        "last good 3.0, first bad 3.1+debian",
        "It does not happen with -cl-opt-disable",
        "finds the kernel clean",
        "Section numbers are those of OpenCL 1.2",
        "/OpenCL_C.html#synchronization-functions",
        "Where to file it: https://github.com/pocl/pocl/issues",
        "## Kernel",
    ):
        assert part in written
    assert re.match(f"# PoCL 3.1.debian: .* \\(case {WRONG_DATA}\\)\n", written)


def test_a_robustness_finding_is_not_called_a_violation(ticket):
    folder = ticket(real_run(), CRASH)
    written = (folder / "ticket.md").read_text()
    assert written.startswith("# Robustness: ")
    assert "The specification forbids" not in written + (folder / "repro.c").read_text()


@pytest.mark.parametrize(
    ("document", "case", "says"),
    [
        (real_run(), SKIP, "'skip' on d0"),
        (real_run(), PASS, "is no finding"),
        (real_run(), "large-range/offset-overflow", f"Did you mean '{VIOLATION}'"),
        (with_second_device(real_run()), CRASH, "Choose one with --device"),
        (with_result(real_run(), PASS, status="interrupted", steps=[]), PASS, "no recorded steps"),
    ],
)
def test_no_ticket_without_one_finding(document, case, says, save, tmp_path):
    done = support.clcanary("ticket", save(document), case, "--out", tmp_path / "ticket")
    assert (done.returncode, says in done.stderr, (tmp_path / "ticket").exists()) == (
        2,
        True,
        False,
    )


def test_a_ticket_never_replaces_a_run(save):
    path = save(real_run(), "run/results.json")
    assert support.clcanary("ticket", path, CRASH, "--out", path.parent).returncode == 2
    assert json.loads(path.read_text()) == real_run()


def test_driver_text_stays_text(ticket, pocl):
    folder = ticket(hostile_run(), CRASH)
    subprocess.run(COMPILE, cwd=folder, check=True)
    prose = (folder / "ticket.md").read_text().split("````")[0]
    assert "\\<script\\>" in prose
    assert "<script>" not in prose
    assert "\n# b" not in prose
    assert "\x1b" not in (folder / "ticket.md").read_text()


@given(st.text(st.sampled_from('a?/*\\"\n\x00\x1b%é1')))
def test_c_literals_and_comments_cannot_be_left(plain):
    literal = text.c_string(plain)
    assert "??" not in literal
    assert (
        literal[1:-1]
        .replace("?\\?", "??")
        .replace("?\\?", "??")
        .encode()
        .decode("unicode_escape")
        .encode("latin-1")
        == plain.encode()
    )
    comment = "\n".join(text.c_comment_lines(plain))
    assert not any(danger in comment for danger in ("*/", "/*", "??", "\\"))


def test_a_reproducer_leaves_out_launches_that_passed(driver, run, tmp_path):
    outcome = run("work-group/odd-sizes", "--driver", driver("refuses-groups-above=50"))
    assert sum(step.get("call") == "clEnqueueNDRangeKernel" for step in outcome.only["steps"]) == 3
    support.clcanary("ticket", outcome.folder, "work-group/odd-sizes", "--out", tmp_path / "ticket")
    assert (tmp_path / "ticket" / "repro.c").read_text().count("clEnqueueNDRangeKernel(") == 1


def test_the_run_gathers_evidence_by_itself(driver, run, path_with_oclgrind):
    library = driver("optimiser-crashes-on=guarded_fill")
    outcome = run("work-group/rounded-up-global", "--driver", library, PATH=path_with_oclgrind)
    evidence = outcome.only["evidence"]
    assert (evidence["opt_disable"]["status"], evidence["oclgrind"]["verdict"]) == ("pass", "clean")


@pytest.mark.parametrize("options", [[], ["--isolate"]])
def test_evidence_is_a_whole_launch_and_spares_the_next_case(options, pocl, run, folder_of):
    folder = folder_of(support.kernel_file("arg_out: 0 buffer int[2] 1 7"), support.kernel_file())
    wrong, right = run(folder, "--driver", pocl, *options).results.values()
    assert wrong["evidence"]["opt_disable"] == {"status": "fail", "message": wrong["message"]}
    assert [(a["status"], a["earlier_cases"]) for a in right["attempts"]] == [("pass", 0)]
    assert "-cl-opt-disable" not in str(right["steps"])


def test_the_worker_of_an_unoptimised_try_runs_nothing_else(
    driver, run, folder_of, path_with_oclgrind
):
    body = "out[get_global_id(0)] = get_global_id(0) + 1; // trigger"
    folder = folder_of(support.kernel_file(body=body), support.kernel_file())
    library = driver("optimiser-crashes-on=trigger")
    crashed, right = run(folder, "--driver", library, PATH=path_with_oclgrind).results.values()
    assert crashed["evidence"]["opt_disable"]["status"] == "pass"
    attempts = [(attempt["status"], attempt["earlier_cases"]) for attempt in right["attempts"]]
    assert attempts == [("pass", 0)]


@pytest.mark.parametrize(
    "body", ["out[0] = get_global_id(0);", "local int unset[2]; *out = unset[get_local_id(0)];"]
)
def test_oclgrind_objects_to_a_faulty_kernel(body, pocl, run, tmp_path, path_with_oclgrind):
    config = "local_size: 2 0 0\nbuild_options: -cl-opt-disable"
    (tmp_path / "faulty.cl").write_text(
        support.kernel_file("arg_out: 0 buffer int[1] 7", body=body, config=config)
    )
    result = run(tmp_path / "faulty.cl", "--driver", pocl, PATH=path_with_oclgrind).only
    assert result["evidence"]["oclgrind"]["verdict"] == "objects"


@pytest.mark.parametrize(
    ("case", "kernel"),
    [
        ("image/single-channel-image-alpha", "read_float"),
        ("buffer/vload3-at-buffer-end", "last_three"),
    ],
)
def test_oclgrinds_doubts_about_the_hosts_data_do_not_blame_the_kernel(
    case, kernel, driver, run, path_with_oclgrind
):
    library = driver(f"optimiser-crashes-on={kernel}")
    result = run(case, "--driver", library, PATH=path_with_oclgrind).only
    assert result["evidence"]["oclgrind"]["verdict"] in ("unjudged", "clean")


def test_a_driver_that_exits_with_0_does_not_pass_the_reproducer(driver, run, tmp_path):
    case, library = "work-group/square-16x16", driver("exits=launch")
    outcome = run(case, "--driver", library)
    program = support.ticket(outcome.folder, case, tmp_path / "ticket")
    trial = run_reproducer(program, library, 120, support.environment())
    assert (trial.status, "The driver has ended the process." in trial.output) == (1, True)
    support.set_switches(library, "")
    assert run_reproducer(program, library, 120, support.environment()).status == 0


def test_a_title_names_the_function_and_the_steps_have_the_environment(ticket):
    document = real_run(known=False) | {
        "environment": {"POCL_DEVICES": "a b", "OCL_ICD_VENDORS": "/x"}
    }
    written = (ticket(document, VIOLATION) / "ticket.md").read_text()
    assert written.startswith("# PoCL 3.1+debian: clEnqueueNDRangeKernel accepts an invalid call")
    assert "\nPOCL_DEVICES='a b' ./repro\n" in written


def test_a_switch_that_cures_it_is_the_workaround(driver, run, folder_of, tmp_path):
    """With these names the driver has PoCL's switches."""
    library = driver("real-names group-id-zero cured-by=POCL_WORK_GROUP_SPECIALIZATION")
    text = support.kernel_file(
        "arg_out: 0 buffer int[2] 0 1",
        "local_size: 1 0 0",
        "out[get_global_id(0)] = get_group_id(0);",
    )
    outcome = run(
        folder_of(text + "/* Idle. */\nkernel void spare(void) {}\n"), "--driver", library
    )
    assert outcome.only["evidence"]["cured_by"] == ["POCL_WORK_GROUP_SPECIALIZATION=0"]
    program = support.ticket(outcome.folder, "000", tmp_path / "ticket")
    written = (tmp_path / "ticket/ticket.md").read_text()
    assert re.match("# PoCL .*: Kernel k gives wrong data", written)
    assert "Workaround: Set POCL_WORK_GROUP_SPECIALIZATION=0." in written
    assert "do not cure it: POCL_WORK_GROUP_METHOD=cbs" in written
    for name in ("kernel.cl", "repro.c"):
        assert not re.search("spare|Idle", (tmp_path / "ticket" / name).read_text())
    assert run_reproducer(program, library, 120, support.environment()).status == 1


@pytest.mark.parametrize("debugger", ["gdb", pytest.param("lldb", marks=pytest.mark.lab)])
def test_a_crash_has_a_backtrace_and_its_reproducer_exits_with_1(debugger, driver, run, tmp_path):
    if not shutil.which(debugger):
        pytest.skip(f"needs {debugger}")
    case, library = "work-group/square-16x16", driver("crashes=launch")
    outcome = run(case, "--driver", library, PATH=support.path_with(debugger))
    program = support.ticket(outcome.folder, case, tmp_path / "ticket")
    assert "misbehave_at" in (tmp_path / "ticket/ticket.md").read_text().partition("Backtrace:")[2]
    assert run_reproducer(program, library, 120, support.environment()).status == 1


@pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")
def test_a_part_is_not_given_the_backtrace_of_another(driver, run, folder_of, tmp_path):
    crash = "global_size: 12\nlocal_size: 12\narg_out: 0 buffer int[12] repeat 1"
    text = support.file_of_tests(crash, crash, body="out[get_global_id(0)] = 1;")
    library = driver("crashes-on-sides-above=10")
    outcome = run(folder_of(text), "--driver", library, PATH=support.path_with("gdb"))
    first, second = outcome.only["parts"]
    assert first["message"] == second["message"]
    for part, has_backtrace in (("a", True), ("b", False)):
        support.ticket(outcome.folder, "000", tmp_path / part, "--part", part)
        written = (tmp_path / part / "ticket.md").read_text()
        assert ("Backtrace:" in written) == has_backtrace
        assert ("No backtrace was taken" in written) != has_backtrace


def test_the_reproducer_of_a_hang_has_a_watchdog(driver, run, tmp_path):
    case, library = "work-group/square-16x16", driver("hangs=build")
    outcome = run(case, "--driver", library, "--timeout", "2")
    program = support.ticket(outcome.folder, case, tmp_path / "ticket")
    trial = run_reproducer(program, library, 120, support.environment())
    assert (trial.status, "It hangs" in trial.output) == (1, True)


def test_a_reproducer_checks_the_requirements_of_its_file(driver, run, folder_of, tmp_path):
    text = support.kernel_file(
        config="require_device_extensions: cl_khr_fp64", body="out[get_global_id(0)] = (double)7;"
    )
    outcome = run(folder_of(text), "--driver", driver(), "--no-evidence")
    program = support.ticket(outcome.folder, "000", tmp_path / "ticket")
    trial = run_reproducer(program, driver("no-doubles"), 120, support.environment())
    assert (trial.status, "Nothing to check" in trial.output) == (0, True)


def test_c_that_a_new_compiler_refuses_is_the_kernels_fault(
    driver, run, folder_of, tmp_path, path_with_oclgrind
):
    (tmp_path / "strict.h").write_text(
        '#pragma clang diagnostic error "-Wincompatible-pointer-types"\n'
    )
    text = support.kernel_file(
        body="global float *same = out;\n    out[get_global_id(0)] = get_global_id(0) + 1;"
    )
    outcome = run(
        folder_of(text), "--driver", driver(f"prelude={tmp_path}/strict.h"), PATH=path_with_oclgrind
    )
    assert outcome.only["kind"] == "invalid-kernel"
    assert "| line 11: incompatible pointer types" in outcome.process.stdout
