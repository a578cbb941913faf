"""The executable and the Python that it starts."""

import os
import signal
import subprocess
import sys

import pytest

import support
from documents import FIXTURE
from processes import is_alive, recorded_ids
from support import clcanary


@pytest.fixture
def interpreter(tmp_path):
    """Makes a shell script that stands in for Python."""

    def write(script):
        path = tmp_path / "python"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    return write


@pytest.mark.parametrize("script", ["exit 0", "exit 1", "exit 3", "exit 4", "kill -9 $$"])
def test_a_broken_python_is_neither_a_regression_nor_success(script, interpreter):
    python = interpreter(script)
    done = clcanary("compare", FIXTURE, FIXTURE, CLCANARY_PYTHON=python)
    assert (done.returncode, str(python) in done.stderr) == (2, True)


def test_an_import_error_is_no_regression(tmp_path):
    (tmp_path / "jinja2.py").write_text("import half_installed")
    done = clcanary("compare", FIXTURE, FIXTURE, PYTHONPATH=tmp_path)
    assert (done.returncode, "half_installed" in done.stderr) == (2, True)


@pytest.mark.parametrize("status", [0, 1])
def test_a_baseline_gate_fails_where_python_breaks_in_comparing(status, interpreter, driver, run):
    python = interpreter(f'[ "$2" = compare ] && exit {status}; exec "{sys.executable}" "$@"')
    words = ("query/version-strings", "--driver", driver(), "--baseline", FIXTURE)
    assert run(*words, CLCANARY_PYTHON=python).status == 2


def test_python_is_told_where_the_executable_is(interpreter):
    python = interpreter('echo "$CLCANARY_EXECUTABLE"')
    done = clcanary("report", CLCANARY_PYTHON=python, CLCANARY_EXECUTABLE="/stale")
    assert done.stdout == f"{support.CLCANARY}\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_python_stops_with_the_executable(number, interpreter, tmp_path):
    python = interpreter(f'echo $$ >"{tmp_path}/id"; exec "{sys.executable}" "$@"')
    os.mkfifo(tmp_path / "input")
    process = subprocess.Popen(
        [support.CLCANARY, "report", tmp_path / "input", "--out", tmp_path / "page.html"],
        env=support.environment(CLCANARY_PYTHON=python),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    with (tmp_path / "input").open("w"):  # opens once Python reads, and then keeps it waiting
        process.send_signal(number)
        assert process.wait(120) == -number
        assert [is_alive(each) for each in recorded_ids(tmp_path / "id")] == [False]
    assert process.communicate()[1] == b"clcanary: stopped\n"
