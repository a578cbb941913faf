"""The pages, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import support
from documents import CRASH, PASS, VIOLATION, hostile_run, real_run, with_result, with_second_device

SCREEN = {"width": 1280, "height": 720}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser, save, tmp_path):
    """Renders documents and opens the page. It must load nothing, and raise no error or dialog."""
    trouble = []

    def open_page(*runs, command="report", **context):
        path = tmp_path / "page.html"
        support.clcanary(command, *map(save, runs), "--out", path)
        page = browser.new_page(viewport=SCREEN, **context)
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda what: trouble.append(what))
        page.on(
            "request",
            lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url),
        )
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []


def test_the_first_screen_says_whether_the_driver_is_all_right(visit):
    page = visit(real_run(known=False))
    risks = "A program on this driver risks wrong data, crashes and unreported mistakes"
    expect(page.locator("h1")).to_have_text(risks)
    expect(page.locator("section h3")).to_contain_text(
        ["Wrong data", "Crashes", "Mistakes accepted"]
    )
    for words in (
        "Debian",
        "3.1+debian",
        "overflows the device's 64-bit size_t",
        "crashed with SIGABRT",
    ):
        expect(page.get_by_text(words).first).to_be_in_viewport()
    expect(visit(real_run()).locator("h1")).to_have_text(risks)


def test_the_comparison_says_what_is_lost_gained_and_left(visit):
    old = with_result(real_run(), VIOLATION, status="pass", violates_spec=False, known_issue=None)
    new = with_result(real_run(driver_version="5.0"), CRASH, status="pass", known_issue=None)
    page = visit(old, new, command="compare")
    expect(page.locator("h1")).to_have_text("Upgrade with care: something got worse")
    expect(page.locator(".tiles a")).to_contain_text(
        ["You lose: 1 new fault", "You gain: 1 fault gone", "Still broken: 1 fault"]
    )
    page.get_by_role("link", name=VIOLATION).first.click()
    expect(page.locator("article:visible [data-name='ticket.md']")).to_contain_text(
        "last good 3.1+debian, first bad 5.0"
    )


@pytest.mark.parametrize("width", [500, 1366])
@pytest.mark.parametrize(("command", "count"), [("report", 1), ("report", 12), ("compare", 2)])
def test_no_page_is_cut_off(command, count, width, visit):
    page = visit(
        *(real_run(driver_version=f"{number}.0") for number in range(count)), command=command
    )
    page.set_viewport_size({"width": width, "height": 768})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)


def test_a_device_with_new_findings_comes_before_one_with_known_ones(visit):
    document = with_second_device(real_run(), name="Second")
    for result in document["results"]:
        if result["device"] == "d1":
            result["known_issue"] = None
    page = visit(document)
    expect(page.locator("section h2").first).to_contain_text("Second")
    page.locator(".chip", has_text="Crashes").first.click()
    expect(page.locator("section:has(:target) h2")).to_contain_text("d0")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_cell_opens_and_has_its_own_link(scripts, visit):
    page = visit(real_run(), java_script_enabled=scripts)
    page.locator(".matrix tr", has_text=VIOLATION).get_by_role("link").click()
    assert page.url.endswith(f"#d0/{VIOLATION}")
    page.reload()
    opened = page.locator("article:visible")
    for words in (
        "A negative int",
        "ND-OFFSET",
        "Executing Kernels (5.8",
        "returns CL_INVALID_GLOBAL_OFFSET",
        "returned CL_SUCCESS",
        "kernel void sample_groups",
        "clCreateKernel(",
        f"clcanary run {VIOLATION}",
    ):
        expect(opened).to_contain_text(words)
    opened.get_by_label("Close").click()
    expect(page.locator("article:visible")).to_have_count(0)


def test_search_and_status_filter(visit):
    page = visit(real_run())
    rows = page.locator(".matrix tbody tr:visible")
    page.get_by_label("Search").fill("invalid_work_group")
    expect(rows.filter(has_text="work-group/indivisible")).to_contain_text("pass -54")
    expect(rows.filter(has_text=CRASH)).to_have_count(0)
    page.get_by_label("Search").fill("")
    page.get_by_label("Status").select_option("crash")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text(CRASH)


def test_a_finding_offers_its_reproducer(visit, save, tmp_path):
    page = visit(real_run())
    page.goto(f"{page.url}#d0/{CRASH}")
    with page.expect_download() as download:
        page.locator("article:visible [data-name='repro.c']").get_by_text("Download").click()
    support.clcanary("ticket", save(real_run()), CRASH, "--out", tmp_path / "ticket")
    assert download.value.path().read_text() == (tmp_path / "ticket" / "repro.c").read_text()


def test_print_shows_every_finding(visit):
    page = visit(real_run())
    page.emulate_media(media="print")
    expect(page.locator("article:visible")).to_have_count(3)


CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  return Math.min(...[...document.querySelectorAll("body, .status, .kind")].map((element) => {
    const style = getComputedStyle(element);
    const ratio = light(style.color) / light(style.backgroundColor);
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.mark.parametrize(
    ("scheme", "background"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(20, 23, 28)")]
)
def test_both_colour_schemes_are_legible(scheme, background, visit):
    page = visit(real_run(known=False), color_scheme=scheme)
    expect(page.locator("body")).to_have_css("background-color", background)
    assert page.evaluate(CONTRAST) >= 4.5


@pytest.mark.parametrize(("command", "count"), [("report", 1), ("report", 2), ("compare", 2)])
def test_driver_text_stays_text(command, count, visit):
    page = visit(*[hostile_run()] * count, command=command)
    expect(page.locator("main")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator("script")).to_have_count(1)
    expect(page.locator("a[href^='javascript']")).to_have_count(0)


def test_the_matrix_shows_differences_only(visit):
    page = visit(with_result(real_run(driver_version="5.0"), PASS, status="fail"), real_run())
    page.get_by_label("Differences only").check()
    rows = page.locator(".matrix tbody tr:visible")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("last good 3.1+debian, first bad 5.0")
