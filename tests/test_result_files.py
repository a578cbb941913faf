"""Reading results: what a release wrote opens in every later one, and bad input gets a message."""

import contextlib
import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import documents
import support
from clcanary_reports.loading import blaming_damaged_input, load_run, parse_run
from clcanary_reports.model import InputError
from clcanary_reports.run_page import run_page

TEXT = documents.FIXTURE.read_text()
COMMANDS = {
    "report": lambda path: ("report", path, "--out", path.with_suffix(".html")),
    "compare": lambda path: ("compare", documents.FIXTURE, path),
    "known": lambda path: ("known", "why", path, documents.CRASH),
    "explain": lambda path: ("explain", "--global", "4", "--from", path),
}


@pytest.mark.parametrize(
    "path", sorted(support.FIXTURES.glob("format-*/*.json")), ids=lambda path: path.name
)
def test_released_results_open_whole(path):
    document = json.loads(path.read_text())
    support.assert_valid(document, "results")
    page = run_page(load_run(str(path)))
    assert page.count("<article") == len(document["results"])


def test_a_released_journal_reads_as_its_results():
    from_journal = load_run(str(documents.FIXTURE.with_name("journal.jsonl")))
    assert run_page(from_journal) == run_page(load_run(str(documents.FIXTURE)))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("content", "says"),
    [
        (TEXT[:9000], "not valid JSON"),
        ("", "not valid JSON"),
        ('{"tests": []}', "not a clcanary result file"),
        ("[1]", "not a clcanary result file"),
        (TEXT.replace('"format": 1', '"format": 99', 1), "a newer clcanary wrote this file"),
    ],
    ids=["truncated", "empty", "foreign", "list", "newer"],
)
def test_a_bad_file_is_named_with_its_cause(command, content, says, tmp_path):
    path = tmp_path / "bad.json"
    path.write_text(content)
    done = support.clcanary(*COMMANDS[command](path))
    assert (done.returncode, f"{path}:" in done.stderr, says in done.stderr) == (2, True, True)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_saved_on_windows_reads_the_same(command, tmp_path):
    path = tmp_path / "résultats d'été.json"
    outputs = []
    for content in (TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")):
        path.write_bytes(content.encode())
        done = support.clcanary(*COMMANDS[command](path))
        outputs.append(
            (done.returncode, done.stdout, [p.read_text() for p in tmp_path.glob("*.html")])
        )
    assert outputs[0] == outputs[1]
    assert outputs[0][0] == 0


def test_a_damaged_step_is_named(save, tmp_path):
    document = documents.real_run()
    del documents.result_of(document, documents.VIOLATION)["steps"][0]["args"]
    done = support.clcanary("report", save(document), "--out", tmp_path / "page.html")
    assert (done.returncode, ".steps[0]" in done.stderr) == (2, True)


def test_a_report_never_replaces_results(save):
    path = save(documents.real_run())
    assert support.clcanary("report", path, "--out", path).returncode == 2
    assert json.loads(path.read_text()) == documents.real_run()


SMALL = documents.real_run()
SMALL["results"] = [documents.result_of(SMALL, documents.PASS) | {"steps": []}]
SMALL["known_issues"] = []


@given(
    st.sampled_from(["devices", "results", "cases", "drivers"]),
    st.data(),
    st.sampled_from([None, 7, "x", [], [1], {}, {"a": 1}]),
)
def test_any_wrong_field_gives_a_page_or_a_message(section, data, value):
    document = copy.deepcopy(SMALL)
    record = document[section][0]
    record[data.draw(st.sampled_from(sorted(record)))] = value
    with contextlib.suppress(InputError):
        run = parse_run(document, "edited.json")
        with blaming_damaged_input([run]):
            assert run_page(run).endswith("</html>\n")
