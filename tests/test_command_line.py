import json
import os
import pty
import pwd
import shutil
import subprocess

import pytest

import support
from support import clcanary

QUERIES = "query/version-strings"


@pytest.mark.parametrize(
    "command", ["", "run", "devices", "list", "report", "compare", "ticket", "known", "explain"]
)
def test_help_shows_examples(command):
    done = clcanary(*command.split(), "--help")
    assert done.returncode == 0
    assert f"Examples:\n  clcanary {command}" in done.stdout


def test_version():
    assert clcanary("--version").stdout.startswith("clcanary 0.")


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("rnu", "Did you mean 'run'"),
        ("run --timeuot 5", "Did you mean '--timeout'"),
        ("report x --junt y", "Did you mean '--junit'"),
        ("run work-group/indivisable", "Did you mean 'work-group/indivisible'"),
        ("list indivisible", "Did you mean 'work-group/indivisible'"),
        ("run --timeout soon", "--timeout takes seconds"),
        ("run --timeout nan", "--timeout takes seconds"),
        ("run --jobs 0", "--jobs takes a number from 1"),
        ("run --out", "--out needs a value"),
        ("run --driver /no/such.so", "/no/such.so: no such file"),
        ("run --driver missing.icd", "missing.icd: no such file"),
        ("run --resume", "--resume needs --out"),
        ("run --baseline missing.json", "missing.json: No such file"),
        ("compare one", "arguments are required: NEW. See 'clcanary compare --help'"),
        ("devices extra", "does not take 'extra'"),
        ("known lsit", "Did you mean 'list'"),
        ("worker", "own use"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(words, says, tmp_path):
    done = clcanary(*words.split(), cwd=tmp_path)
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr
    assert not list(tmp_path.iterdir())


def test_a_mistyped_device_gets_the_near_ones(driver, tmp_path):
    done = clcanary("run", "--driver", driver(), "--device", "simulted", cwd=tmp_path)
    assert (done.returncode, "Did you mean 'Simulated device'" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["devices", "run", "explain --global 4"])
@pytest.mark.parametrize(
    ("switches", "variables", "says"),
    [
        ("", {"CLCANARY_LOADER": "libNoLoader.so"}, "no OpenCL loader"),
        ("no-platform", {}, "no usable OpenCL platform"),
        ("no-devices=1", {}, "no OpenCL device"),
        ("no-devices=30", {}, "no OpenCL device"),  # Apple's answer
    ],
)
def test_nothing_to_run_on_is_exit_3(command, switches, variables, says, driver, tmp_path):
    done = clcanary(*command.split(), "--driver", driver(switches), cwd=tmp_path, **variables)
    assert (done.returncode, says in done.stderr) == (3, True)
    assert not (tmp_path / "results").exists()


def test_every_case_has_its_words():
    for case in support.catalogue().values():
        assert case["asks"].endswith("?"), case["id"]
        assert case["story"] and case["source"] and case["rule"], case["id"]
        assert case["control_of"] is None or case["control_of"] in support.catalogue()
    assert len(support.catalogue()) == len(clcanary("list").stdout.splitlines())


def test_an_area_or_a_glob_selects():
    listed = {clcanary("list", pattern).stdout for pattern in ("query", "query/", "query/*")}
    assert len(listed) == 1
    assert listed.pop().count("\n") == sum(
        case.startswith("query/") for case in support.catalogue()
    )


def test_registered_drivers_are_all_found_and_kept_apart(driver, tmp_path):
    (tmp_path / "a.icd").write_bytes(b"\xef\xbb\xbf" + bytes(driver("driver-version=7")) + b" \r\n")
    (tmp_path / "b.icd").write_text(support.POCL)
    done = clcanary(
        "devices", "--json", OCL_ICD_VENDORS=tmp_path, OCL_ICD_FILENAMES=driver("driver-version=8")
    )
    devices = json.loads(done.stdout)["devices"]
    assert [device["driver_version"] for device in devices[:2]] == ["8", "7"]
    assert devices[2]["platform"]["name"] == "Portable Computing Language"


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("{}", None),
        ("{}\n", None),
        ("{}\r\n", "a carriage return (CRLF) at the end of its line. OpenCL loaders reject"),
        ("{} \n", "white space after"),
        ("{}\t", "white space after"),
        ("\n{}\n", "white space before"),
        ("\ufeff{}\n", "a byte-order mark"),
        ("{}\n\n", "more than one line. Khronos's OpenCL loader rejects"),
    ],
)
def test_an_icd_file_that_loaders_reject_is_used_with_a_warning(content, says, driver, tmp_path):
    icd = tmp_path / "a.icd"
    icd.write_bytes(content.format(driver()).encode())
    for done in (
        clcanary("devices", OCL_ICD_VENDORS=tmp_path),
        clcanary("devices", "--driver", icd),
    ):
        assert (done.returncode, "Simulated device" in done.stdout) == (0, True)
        assert done.stderr.count(f"{icd} has {says}") == 1 if says else done.stderr == ""


def test_a_recorded_command_and_resume_find_their_files_again(driver, run, tmp_path):
    user = pwd.getpwuid(os.getuid()).pw_name
    body = f"int {user} = 1, sum = get_global_id(0) + 1; out[get_global_id(0)] = sum/{user};"
    kernel = tmp_path / "$USER" / "it's ~" / user / "k.cl"
    kernel.parent.mkdir(parents=True)
    kernel.write_text(support.kernel_file(body=body))
    outcome = run(kernel, "--driver", driver())
    assert any(body in step.get("args", {}).get("source", "") for step in outcome.only["steps"])
    assert outcome.document["settings"]["selection"][0].endswith("/$USER/it's ~/$USER/k.cl")

    again = subprocess.run(
        ["sh", "-c", f"{support.BUILD}/{outcome.only['command']} --no-report --out again"],
        env=support.environment(USER=None),
        cwd=tmp_path,
        capture_output=True,
    )
    assert support.Outcome(tmp_path / "again", again).only["status"] == "pass"

    journal = outcome.folder / "journal.jsonl"
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:2]))
    resumed = clcanary("run", "--resume", "--out", outcome.folder)
    assert (resumed.returncode, support.Outcome(outcome.folder, resumed).only["status"]) == (
        0,
        "pass",
    )


def test_a_driver_under_two_names_runs_once(driver, run):
    (path,) = [
        found["path"]
        for found in json.loads(clcanary("devices", "--json", "--driver", support.POCL).stdout)[
            "drivers"
        ]
    ]
    outcome = run(QUERIES, "--driver", support.POCL, "--driver", path, "--driver", driver())
    assert [device["library"] == support.POCL for device in outcome.document["devices"]] == [
        True,
        False,
    ]
    assert [result["status"] for result in outcome.document["results"]] == ["pass", "pass"]


def test_the_first_listed_device_is_marked(driver):
    assert "<- first platform, first device" in clcanary("devices", "--driver", driver()).stdout


def test_risky_cases_run_last_and_gentle_skips_them(driver, run):
    loops = "compiler/nested-uint-loops"
    outcome = run(loops, f"{loops}-stored", QUERIES, "--driver", driver(), "--gentle")
    assert [(r["case"], r["status"]) for r in outcome.document["results"]] == [
        (QUERIES, "pass"),
        (loops, "pass"),
        (f"{loops}-stored", "skip"),
    ]
    calls = [step.get("call") for step in outcome.results[loops]["steps"]]
    assert calls.count("clEnqueueNDRangeKernel") == 1  # the short loop alone


def test_help_takes_a_command_and_a_mistyped_area_gets_a_suggestion():
    assert clcanary("help", "run").stdout == clcanary("run", "--help").stdout
    assert clcanary("help", "show").stdout.startswith("usage: clcanary show")
    assert "Did you mean 'work-group'?" in clcanary("run", "wrok-group/*").stderr


def test_a_range_that_would_miss_the_deadline_is_skipped_with_the_estimate(run):
    library = support.oclgrind_library() or pytest.skip("needs Oclgrind")
    result = run("large-range/20-million-groups", "--driver", library).only
    assert (result["status"], "would take about" in result["message"]) == ("skip", True)


@pytest.mark.parametrize("lack", ["package", "interpreter"])
def test_without_python_the_json_is_still_written(lack, driver, tmp_path):
    program = shutil.copy(support.CLCANARY, tmp_path) if lack == "package" else support.CLCANARY
    done = subprocess.run(
        [program, "run", QUERIES, "--driver", driver(), "--out", tmp_path / "out"],
        env=support.environment(CLCANARY_PYTHON="/no/python"),
        capture_output=True,
        text=True,
    )
    assert support.Outcome(tmp_path / "out", done).status == 0
    assert "clcanary report results.json --out report.html" in done.stdout


def on_a_terminal(*words, **variables):
    screen, terminal = pty.openpty()
    subprocess.run(
        [support.CLCANARY, *words],
        stdout=terminal,
        env=support.environment(TERM="xterm", **variables),
    )
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        return shown.read(65536).decode()


def test_colour_and_progress_are_for_terminals(driver, run, tmp_path):
    words = ("local-memory/minimum-size", "--driver", driver("local-bytes=9"))
    coloured = on_a_terminal("run", *words, "--no-report", "--out", tmp_path / "a", NO_COLOR=None)
    plain = on_a_terminal("run", *words, "--no-report", "--out", tmp_path / "b", NO_COLOR="1")
    piped = run(*words).process.stdout
    assert "\x1b[1;31mfail" in coloured
    assert "[0/1]" in plain
    assert "\x1b[1;31m" not in plain
    assert "\x1b" not in piped
    assert "Repeat one finding:" in piped


def test_each_case_is_a_ctest_test_only_on_request():
    def listed(*options):
        command = ["ctest", "--test-dir", support.BUILD, "--show-only=json-v1", *options]
        return {test["name"] for test in json.loads(subprocess.check_output(command))["tests"]}

    assert listed("-C", "catalogue", "-L", "catalogue") >= set(support.catalogue())
    assert not listed() & set(support.catalogue())
