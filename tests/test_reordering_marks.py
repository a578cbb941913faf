"""Characters that reorder text or break its line must reach no reader as they are."""

import pytest

from documents import FIXTURE, VIOLATION, real_run, result_of
from support import clcanary

MARKS = "".join(map(chr, [0x61C, 0x200E, 0x200F, *range(0x2028, 0x202F), *range(0x2066, 0x206A)]))
ESCAPED = ascii(MARKS)[1:-1]


def assert_escaped(text):
    assert (set(text) & set(MARKS), ESCAPED in text) == (set(), True)


@pytest.mark.parametrize("words", [["list"], ["compare", "old", "new"], ["compare", FIXTURE]])
def test_messages_escape_them_and_keep_other_scripts(words):
    message = clcanary(*words, f"{MARKS} שלום…").stderr
    assert_escaped(message)
    assert "שלום…" in message


def test_listings_escape_them(tmp_path):
    (tmp_path / f"{MARKS}.cl").touch()
    assert_escaped(clcanary("list", tmp_path).stdout)
    assert_escaped(clcanary("list", tmp_path, "--json").stdout.lower())


def test_pages_junit_and_tickets_escape_them(save, tmp_path):
    document = real_run(known=False, name=MARKS, driver_version=MARKS, extensions=[MARKS])
    document.update(label=MARKS, environment={MARKS: MARKS})
    for result in document["results"]:
        result.update(message=MARKS, output=MARKS, observed={MARKS: [MARKS]}, depends_on=[MARKS])
    for step in result_of(document, VIOLATION)["steps"]:
        if "source" in step.get("args", {}):
            step["args"]["source"] += f"// {MARKS}\n"
    marked, out = save(document), tmp_path / "out"
    clcanary("report", marked, "--out", out / "run.html", "--junit", out / "junit.xml")
    clcanary("report", marked, FIXTURE, "--out", out / "matrix.html")
    clcanary("ticket", marked, VIOLATION, "--out", out)
    comparing = ("compare", FIXTURE, marked, "--pair", "d0=d0")
    assert_escaped(clcanary(*comparing, "--out", out / "comparison.html").stdout)
    assert_escaped(clcanary(*comparing, "--json").stdout)
    for name in ("run.html", "matrix.html", "comparison.html", "junit.xml", "results.json"):
        assert_escaped((out / name).read_text())
    assert_escaped((out / "ticket.md").read_text().replace("\\\\", "\\"))
    assert (out / "repro.c").read_text().isascii()
