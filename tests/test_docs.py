import re

import support
from api_faults import API_FAULTS
from catalogue_page import catalogue_page
from coverage_page import coverage_page
from launch_faults import LAUNCH_FAULTS
from oddities import ODDITIES

DOCS = support.ROOT / "docs"


def test_the_catalogue_page_is_current():
    assert (DOCS / "catalogue.md").read_text() == catalogue_page(str(support.CLCANARY))


def test_the_coverage_page_is_current():
    assert (DOCS / "coverage.md").read_text() == coverage_page(str(support.CLCANARY))


def test_the_counts_of_faults_and_oddities_are_current():
    page = " ".join((DOCS / "verdicts.md").read_text().split())
    assert f"{len(LAUNCH_FAULTS + API_FAULTS)} injected faults" in page
    assert f"{len(ODDITIES)} legal drivers" in page


def test_every_event_of_a_worker_is_described():
    sources = "".join(path.read_text() for path in (support.ROOT / "runner").rglob("*.c"))
    events = set(re.findall(r'send_event\(\s*"(\w+)"', sources))
    page = (DOCS / "architecture.md").read_text()
    assert "verdict" in events
    assert [event for event in events if f"\n| `{event}` |" not in page] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    readme = support.ROOT / "README.md"
    for page in (readme, *DOCS.rglob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
    assert [
        page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme.read_text()
    ] == []
