"""What report, compare and ticket may overwrite, and what they leave when they fail."""

import json
import os
import resource
import subprocess

import pytest

import support
from clcanary_reports.text import file_name
from documents import FIXTURE, VIOLATION, real_run
from support import clcanary


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "words",
    [
        ["report", FIXTURE, "--out", "page.html"],
        ["report", FIXTURE, "--junit", "junit.xml"],
        ["compare", FIXTURE, FIXTURE, "--out", "page.html"],
        ["ticket", FIXTURE, VIOLATION, "--out", "."],
    ],
)
def test_a_failed_write_leaves_the_good_files(words, tmp_path):
    assert clcanary(*words, cwd=tmp_path).returncode == 0
    good = contents(tmp_path)
    done = subprocess.run(
        [support.CLCANARY, *words],
        cwd=tmp_path,
        env=support.environment(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert (done.returncode, "cannot be written" in done.stderr) == (2, True)
    assert contents(tmp_path) == good


def test_one_bad_output_keeps_the_other_as_it_was(tmp_path):
    (tmp_path / "page.html").write_text("good")
    done = clcanary("report", FIXTURE, "--out", "page.html", "--junit", ".", cwd=tmp_path)
    assert (done.returncode, contents(tmp_path)) == (2, {"page.html": b"good"})


def test_a_link_and_permissions_outlast_the_write(tmp_path):
    page, link = tmp_path / "page.html", tmp_path / "latest.html"
    page.touch(0o640)
    link.symlink_to(page.name)
    assert clcanary("report", FIXTURE, "--out", link).returncode == 0
    assert (link.is_symlink(), page.stat().st_mode & 0o777) == (True, 0o640)
    assert page.read_text().startswith("<!DOCTYPE html>")


def test_standard_output_is_written_to_and_not_replaced(tmp_path):
    words = ("report", FIXTURE, "--junit", "/dev/stdout", "--quiet")
    piped = clcanary(*words).stdout
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as appended:
        subprocess.run([support.CLCANARY, *words], stdout=appended, check=True)
    assert piped.startswith("<?xml")
    assert log.read_text() == "earlier\n" + piped


@pytest.mark.parametrize(
    "words",
    [
        "report saved --out saved",
        "report saved --junit soft",
        "report soft --out new --junit hard",
        "compare saved saved --out hard",
        "report saved --out new --junit ./new",
        "report saved --out to-json",
    ],
)
def test_no_input_or_other_output_is_overwritten(words, save, tmp_path):
    saved = save(real_run(), "saved")
    (tmp_path / "soft").symlink_to(saved)
    (tmp_path / "to-json").symlink_to(save(real_run()))
    os.link(saved, tmp_path / "hard")
    before = contents(tmp_path)
    assert (clcanary(*words.split(), cwd=tmp_path).returncode, contents(tmp_path)) == (2, before)


def test_a_ticket_does_not_overwrite_the_results_that_it_reads(tmp_path):
    assert clcanary("ticket", FIXTURE, VIOLATION, "--out", tmp_path).returncode == 0
    done = clcanary("ticket", tmp_path, VIOLATION, "--out", tmp_path)
    assert (done.returncode, "never overwritten" in done.stderr) == (2, True)


@pytest.mark.parametrize("cases", [("größe", "grüße"), ("行列", "配列"), ("a/b", "a-b")])
def test_a_ticket_does_not_overwrite_that_of_a_like_named_case(cases, save, tmp_path):
    def ticket(case):
        results = save(json.loads(FIXTURE.read_text().replace(VIOLATION, case)))
        return clcanary("ticket", results, case, "--out", tmp_path / "ticket").returncode

    assert [ticket(cases[0]), ticket(cases[1]), ticket(cases[0])] == [0, 2, 0]


def test_file_names_differ_outside_ascii_too():
    assert file_name("large-range/above_int32") == "large-range-above-int32"
    names = {file_name(case) for case in ("größe", "grüße", "gr-e", "行列", "配列", "")}
    assert (len(names), all(name.isascii() for name in names)) == (6, True)
