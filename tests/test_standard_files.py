"""Standard output that is full, closed or no longer read."""

import os
import subprocess

import pytest

import support
from documents import FIXTURE, PASS, real_run, with_result

COMMANDS = [
    ["--help"],
    ["--version"],
    ["run", "--help"],
    ["list"],
    ["list", "--json"],
    ["known", "list"],
    ["explain", "-54", "--json"],
    ["report", "--help"],
    ["report", FIXTURE, "--junit", "/dev/stdout", "--quiet"],
    ["compare", FIXTURE, FIXTURE],
    ["compare", FIXTURE, FIXTURE, "--json"],
]


def redirected(redirection, *words):
    """With no redirection, standard output is a pipe whose reader has left."""
    if "/dev/full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        return subprocess.run(
            ["sh", "-c", f'exec "$@" {redirection}', "sh", support.CLCANARY, *words],
            stdout=pipe,
            stderr=subprocess.PIPE,
            text=True,
            env=support.environment(),
        )


@pytest.mark.parametrize("words", COMMANDS)
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_lost_output_is_our_failure(redirection, words):
    done = redirected(redirection, *words)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith("clcanary: "), "cannot" in line) == (2, True, True)


@pytest.mark.parametrize("words", COMMANDS)
def test_a_reader_may_leave(words):
    done = redirected("", *words)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_reader_that_leaves_hides_no_regression(save):
    worse = save(with_result(real_run(), PASS, status="fail"))
    assert redirected("", "compare", FIXTURE, worse).returncode == 1


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize("command", ["list", "compare"])
def test_a_mistake_is_status_2_even_where_it_cannot_be_told(command, redirection):
    assert redirected(redirection, command, "no-such-thing").returncode == 2


@pytest.mark.parametrize(
    ("redirection", "status"),
    [("", 0), (">/dev/full", 2), ("<&- >&- 2>&-", 2), ("<&- >/dev/null 2>&-", 0)],
)
def test_a_run_finishes_whatever_becomes_of_its_output(redirection, status, driver, tmp_path):
    words = ("query/version-strings", "--driver", driver(), *support.PATIENCE)
    done = redirected(redirection, "run", *words, "--out", tmp_path / "out")
    outcome = support.Outcome(tmp_path / "out", done)
    assert (outcome.status, outcome.document["complete"]) == (status, True)
    assert outcome.only["status"] == "pass"
    assert (outcome.folder / "report.html").exists()
