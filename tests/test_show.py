"""The summary at the end of a run, and `show`."""

import re

import support
from documents import CRASH, PASS, WRONG_DATA, hostile_run, real_run


def test_the_terminal_sums_up_as_the_page_does(driver, run):
    library = driver("local-id-zero refuses-with=30 crashes-on-sides-above=500")
    outcome = run(
        "work-item",
        "work-group/i*",
        "work-group/s*",
        "--driver",
        library,
        "--no-evidence",
        "--jobs",
        2,
        report=True,
    )
    shown, page = outcome.process.stdout, (outcome.folder / "report.html").read_text()
    assert len(outcome.results) > 10
    on_terminal = re.findall(r"^    (\w[\w ]+): (\d+) causes?, (\d+) new", shown, re.MULTILINE)
    assert on_terminal == re.findall(r">([\w ]+) <b>(\d+)</b> <small>\((\d+) new", page)
    assert on_terminal[0][0] == "Wrong data"
    assert not re.search("^pass ", shown, re.MULTILINE)
    listed = support.clcanary("show", outcome.folder).stdout
    assert all(case in listed for case in outcome.findings)


def test_a_failed_build_shows_the_compilers_line(folder_of, run, pocl):
    outcome = run(folder_of(support.kernel_file(body="out[0] = nothing;")), "--driver", pocl)
    for shown in (outcome.process.stdout, support.clcanary("show", outcome.folder, "000").stdout):
        assert "line 11: use of undeclared identifier 'nothing'" in shown


def test_show_tells_all_of_one_result(save):
    path = save(real_run())
    shown = support.clcanary("show", path, WRONG_DATA).stdout
    for words in (
        "Violation:",
        "Expected:",
        "C-BARRIER",
        "Known issue:",
        "-cl-opt-disable",
        "| kernel void",
        "Repeat:",
    ):
        assert words in shown
    assert support.clcanary("show", path, PASS).stdout.splitlines()[0].endswith(": pass")
    assert f"Did you mean '{CRASH}'" in support.clcanary("show", path, CRASH[:-2]).stderr


def test_driver_text_stays_text(save):
    for words in ((), (CRASH,)):
        shown = support.clcanary("show", save(hostile_run()), *words).stdout
        assert "<script>" in shown
        assert not re.search("[\x1b\x00\u202e]", shown)
