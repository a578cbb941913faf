"""`capture` and `diagnose` on a real program, through the system's loader."""

import ctypes
import json
import shutil
import signal
import subprocess

import pytest

import support
from support import clcanary

APPLICATION = support.ROOT / "tests" / "application"


@pytest.fixture(scope="module")
def application(tmp_path_factory, pocl):
    program = tmp_path_factory.mktemp("application") / "application"
    source = APPLICATION / "application.c"
    subprocess.run(["cc", source, "-o", program, "-lOpenCL", "-pthread"], check=True)
    return program


@pytest.fixture
def capture(application, tmp_path):
    def start(*words, options=()):
        command = [support.CLCANARY, "capture", "--driver", support.POCL, *options]
        done = subprocess.run(
            [*command, "--out", tmp_path / "captured", "--", application, *words],
            capture_output=True,
            text=True,
            cwd=APPLICATION,
            env=support.environment(),
            timeout=200,
        )
        return done, {path.stem: path.read_text() for path in tmp_path.glob("captured/*.cl")}

    return start


@pytest.fixture
def diagnose(application, tmp_path, driver, path_with_oclgrind):
    def start(switches, *words, options=()):
        return clcanary(
            "diagnose",
            *options,
            "--driver",
            driver(switches),
            "--reference",
            support.POCL,
            "--seconds",
            200,
            "--out",
            tmp_path / "out",
            "--",
            application,
            *words,
            cwd=APPLICATION,
            PATH=path_with_oclgrind,
        )

    return start


def test_every_kind_of_argument_replays_and_the_program_is_undisturbed(
    capture, application, run, driver, tmp_path
):
    done, files = capture("kinds")
    alone = subprocess.run(
        [application, "kinds"],
        capture_output=True,
        text=True,
        cwd=APPLICATION,
        env=support.environment(OCL_ICD_VENDORS=support.POCL),
    )
    assert (done.returncode, done.stdout) == (7, alone.stdout)
    assert "holds your program's code and data" in done.stderr
    assert sorted(files) == ["kinds-1", "pixels-1"]
    for line in (
        "arg_in: 0 buffer int[1024]",
        "arg_in: 1 alias 0",
        "arg_in: 2 sub_buffer 0 origin 2048 size 1024",
        "arg_out: 3 buffer int[1024]",
        "arg_in: 4 buffer uchar[64] NULL",
        "arg_in: 5 struct{char,int[2]} -1 5 6",
        "-D STEP=3",
        "} Settings;",
    ):
        assert line in files["kinds-1"]
    assert "arg_in: 1 image float4 1.5 2 3 4" in files["pixels-1"]
    assert "addressing_mode CLAMP_TO_EDGE" in files["pixels-1"]

    replay = run(tmp_path / "captured", "--driver", driver("local-id-zero"))
    assert {case: result["status"] for case, result in replay.results.items()} == {
        "kinds-1": "fail",
        "pixels-1": "pass",
    }
    assert not replay.results["kinds-1"]["violates_spec"]
    assert run(tmp_path / "captured", "--driver", support.POCL).status == 0


def test_thousands_of_launches_give_a_few_files(capture, tmp_path):
    done, files = capture("often", "add", "local_ids", options=("--kernel", "ad?"))
    assert done.stdout.split()[0] == str(sum(range(64)) + 64 * 3 * 20000)
    assert sorted(files) == ["add-1", "add-2"]
    assert "buffer int[1024]" in files["add-1"]  # by way of a typedef and a macro
    omissions = (tmp_path / "captured/left-out.txt").read_text()
    assert "add: it had more launches" in omissions
    assert "local_ids: --kernel does not match it" in omissions
    assert omissions in done.stderr


def test_threads_queues_and_a_child_process(capture):
    done, files = capture("threads")
    assert done.returncode == 0
    assert sorted(files) == ["add-1", "add-2", "local_ids-1", "local_ids-2", "roots-1"]
    assert not any("may_vary" in text for text in files.values())


def test_a_launch_behind_a_user_event_is_left_out_and_hangs_nothing(capture):
    done, files = capture("user-event")
    assert (done.returncode, list(files)) == (0, ["local_ids-1"])
    assert "add: it waited for a user event" in done.stderr


def test_the_launch_that_kills_the_program_is_kept(capture, run, tmp_path):
    done, files = capture("once", "add", "stray")
    assert done.returncode == -signal.SIGSEGV
    assert "arg_out" in files["add-1"]
    assert "arg_out" not in files["stray-1"]
    assert run(tmp_path / "captured/stray-1.cl", "--driver", support.POCL).only["status"] == "crash"


def test_a_refused_launch_is_explained(capture):
    done, files = capture("odd-group", "add")
    assert (done.returncode, files) == (0, {})
    assert "clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE" in done.stderr
    assert "ND-DIVISIBLE" in done.stderr


@pytest.mark.long
def test_a_binary_has_a_source_only_in_the_run_that_made_it(capture, tmp_path):
    done, files = capture("cache", tmp_path / "binary")
    assert (done.returncode, list(files)) == (0, ["add-1"])
    assert "-D STEP=3" in files["add-1"]

    shutil.rmtree(tmp_path / "captured")
    done, files = capture("cache", tmp_path / "binary")
    assert (done.returncode, files) == (0, {})
    assert "add: its program has no source" in done.stderr


def test_a_header_that_macros_name_is_put_in_place(capture):
    done, files = capture(
        "options", "-I . -D TEXT(x)=#x -DQUOTED(x)=TEXT(x) -D FOLDER=../application"
    )
    assert (done.stdout, list(files)) == ("64\n", ["one-1"])
    assert "#define TEXT(x) #x\n" in files["one-1"]
    assert "} Settings;" in files["one-1"]
    assert "#include" not in files["one-1"]


def test_linked_parts_become_one_text_with_their_headers(capture, run, tmp_path):
    done, files = capture("link", "", "-D STEP=3")
    assert (done.stdout, list(files)) == (f"{64 * 6}\n", ["scale-1"])
    assert "int scaled(int value);" in files["scale-1"]
    assert ".records" not in files["scale-1"]
    assert run(tmp_path / "captured", "--driver", support.POCL).only["status"] == "pass"


@pytest.mark.long
@pytest.mark.parametrize(
    ("start", "options", "reason"),
    [
        ("", "-D STEP=4", "parts with different options"),
        ("struct own { int a; };", "-D STEP=3", "does not build as a single text"),
    ],
)
def test_linked_parts_that_cannot_be_joined_are_left_out(start, options, reason, capture):
    done, files = capture("link", start, options)
    assert (done.returncode, files) == (0, {})
    assert reason in done.stderr


@pytest.mark.parametrize("words", [("once", "tickets"), ("no-group", "local_ids")])
def test_what_may_legally_vary_is_at_most_a_note(words, capture, run, driver, tmp_path):
    done, _ = capture(*words)
    assert "has outputs that may vary" in done.stderr
    assert run(tmp_path / "captured", "--driver", driver("local-id-zero")).only["status"] == "note"


@pytest.mark.parametrize(("factor", "status"), [("1.000002f", "pass"), ("1.002f", "fail")])
def test_honest_rounding_is_no_finding(factor, status, capture, run, driver, tmp_path):
    capture("once", "roots")
    (tmp_path / "prelude.h").write_text(
        f"#undef sqrt\n#define sqrt(x) (powr(x, 0.5f) * {factor})\n"
    )
    replay = run(tmp_path / "captured", "--driver", driver(f"prelude={tmp_path}/prelude.h"))
    assert replay.only["status"] == status


def test_the_programs_arguments_reach_it_unchanged(tmp_path, pocl):
    words = ["~/a", "/b/$USER", "--out", ""]
    done = clcanary("capture", "--out", tmp_path, "--", shutil.which("echo"), *words)
    assert (done.returncode, done.stdout) == (0, " ".join(words) + "\n")
    assert "No launch was seen" in done.stderr


def test_the_layer_starts_as_newer_loaders_start_it(tmp_path, monkeypatch, pocl):
    monkeypatch.setenv("CLCANARY_CAPTURE_FOLDER", str(tmp_path))
    layer = ctypes.CDLL(support.CLCANARY.parent / "lib/clcanary/libclcanary-capture.so")
    below, count, table = (ctypes.c_void_p * 100)(), ctypes.c_uint(), ctypes.c_void_p()
    outputs = ctypes.byref(count), ctypes.byref(table)
    assert layer.clInitLayerWithProperties(len(below), below, *outputs, None) == 0
    assert (count.value, bool(table)) == (len(below), True)
    assert layer.clDeinitLayer() == 0


def test_bad_usage_loses_nothing(tmp_path, pocl):
    (tmp_path / "mine.cl").write_text("mine")
    done = clcanary("capture", "--out", tmp_path, "--", shutil.which("true"))
    assert (done.returncode, (tmp_path / "mine.cl").read_text()) == (2, "mine")
    done = clcanary("capture", "--out", tmp_path / "new", "--", tmp_path / "absent")
    assert done.returncode == 2
    assert "cannot start" in done.stderr


@pytest.mark.long
@pytest.mark.parametrize("kernel", ["local_ids", "half_fenced"])
def test_diagnose_goes_from_a_program_to_a_ticket(kernel, diagnose, tmp_path):
    done = diagnose("local-id-zero", "once", "add", kernel)
    out = tmp_path / "out"
    assert done.returncode == 1
    assert f"{kernel} goes wrong on the suspect" in done.stdout
    assert "Oclgrind finds no fault in that kernel" in done.stdout
    assert ("also has a race" in done.stdout) == (kernel == "half_fenced")
    results = json.loads((out / "results.json").read_text())["results"]
    assert {result["case"]: result["status"] for result in results} == {
        "add-1": "pass",
        f"{kernel}-1": "fail",
        f"{kernel}-1-reduced": "fail",
    }
    assert results[-1]["evidence"]["oclgrind"]["verdict"] == "clean"
    source = (out / f"findings/{kernel}-1-reduced.cl").read_text().partition("!*/")[2]
    assert "get_local_id" in source
    assert "round" not in source
    assert ("return" in source) == ("twice" in source)  # no function has lost its value
    assert kernel in (out / f"tickets/{kernel}-1-reduced/ticket.md").read_text().splitlines()[0]
    assert f"Kernel {kernel} gives wrong data on this driver" in (out / "report.html").read_text()


@pytest.mark.long
def test_diagnose_blames_a_racy_kernel_and_writes_no_ticket(diagnose, tmp_path):
    done = diagnose("local-id-zero", "once", "racy")
    answer = done.stdout.partition("== Diagnosis")[2]
    assert "the driver is not accused" in answer
    assert "values[0] = get_local_id(0) + 1;" in answer
    assert not list(tmp_path.glob("out/*/*reduced*"))
    assert "Kernel racy" not in (tmp_path / "out/report.html").read_text()


def test_diagnose_says_what_it_compared_where_nothing_differs(diagnose, tmp_path):
    done = diagnose("", "user-event", "roots", options=("--timeout", 45))
    assert json.loads((tmp_path / "out/results.json").read_text())["settings"]["timeout"] == 45
    answer = done.stdout.partition("== Diagnosis")[2]
    assert done.returncode == 0
    assert "Compared 2 launches of 2 kernels" in answer
    assert "add: it waited for a user event" in answer
    assert "No launch differs" in answer


@pytest.mark.long
@pytest.mark.parametrize(
    ("switches", "case"), [("local-id-zero", "local_ids-1"), ("crashes=build", "build-1")]
)
def test_diagnose_can_capture_on_the_suspect(switches, case, application, driver, tmp_path):
    drivers = ("--driver", driver(switches), "--reference", support.POCL)
    done = clcanary(
        "diagnose",
        "--on-suspect",
        *drivers,
        "--out",
        tmp_path / "out",
        "--",
        application,
        "once",
        "local_ids",
        cwd=APPLICATION,
    )
    assert done.returncode == 1
    assert "the fault may be the program's" in done.stdout  # there is no Oclgrind to ask
    assert (tmp_path / f"out/tickets/{case}-reduced/ticket.md").is_file()
