import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from spacy_bioevent import Document
from spacy_bioevent.view import write_page
from tests.interactions.notation import annotated

MARKUP = "</script><!--<img src=x onerror=alert(1)>$data"
DOCUMENTS = [
    annotated("IL-1 raises Y.", "Pos(raises, Cause='IL-1', Theme=Y, score=0.9)", id="first"),
    annotated("IL1 never raised Y.", "Pos(raised, negated, Cause=IL1, Theme=Y, score=0.7)"),
    annotated("IL-10 lowers Z.", "Neg(lowers, Cause='IL-10', Theme=Z, score=0.3)"),
    annotated("W expression.", "Gene_expression(expression, Theme=W)"),
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the page of some documents, which must raise no error and fetch nothing."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))

    def open_page(documents):
        write_page(documents, tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def test_a_click_on_an_edge_shows_its_evidence_for_and_against(show):
    page = show(DOCUMENTS)
    page.locator(".edge.positive .head").click()
    expect(page.locator("#evidence h2")).to_have_text("IL1 raises Y")
    expect(page.locator("#evidence figcaption")).to_have_text(
        ["first · score 0.90", "denieddoc · score 0.70"]
    )
    expect(page.locator("#evidence figure").last).to_contain_text("NOT Positive regulation")


def test_the_network_marks_what_is_only_denied(show):
    page = show(DOCUMENTS[1:])
    expect(page.locator(".edge.denied title")).to_have_text(["Denied: IL1 raises Y"])
    page.uncheck("#negated")
    expect(page.locator(".edge title")).to_have_text(["IL-10 lowers Z"])


def test_the_table_sorts_searches_and_filters(show):
    page = show(DOCUMENTS)
    page.get_by_role("button", name="Table").click()
    sources = page.locator("td.source")
    expect(sources).to_have_text(["IL-1", "IL1", "IL-10"])
    expect(page.locator("td.flags")).to_have_text(["", "denied", ""])
    page.get_by_role("button", name="Score").click()
    expect(sources).to_have_text(["IL-10", "IL1", "IL-1"])
    page.fill("#search", "il-1")
    expect(sources).to_have_text(["IL1", "IL-1"])
    page.fill("#score", "0.8")
    expect(sources).to_have_text(["IL-1"])
    sources.click()
    expect(page.locator(".detail svg")).to_contain_text("Cause")


def test_events_that_are_no_interaction_can_still_be_read(show):
    page = show([DOCUMENTS[-1], Document("empty", "")])
    expect(page.locator("#totals")).to_have_text("2 documents, 0 interactions")
    expect(page.locator("#sentences svg")).to_contain_text("Gene expression")


def test_markup_stays_text_in_every_view(show):
    event = f"Binding(binds, Theme={MARKUP!r}, Theme2=Y)"
    page = show([annotated(f"{MARKUP} binds Y\x00", event, id=MARKUP)])
    page.locator(".edge").press("Enter")
    for view in ("network", "table", "sentences"):
        page.click(f"[data-view={view}]")
        expect(page.locator(f"#{view}")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_large_batch_shows_a_part_and_reaches_the_rest(show):
    page = show(
        annotated(f"G{n} raises H{n % 40}", f"Pos(raises, Cause=G{n}, Theme=H{n % 40})", id=str(n))
        for n in range(1000)
    )
    expect(page.locator("#status")).to_contain_text("100 best supported of 1,000 facts")
    page.locator(".node", has_text="H0").click()
    expect(page.locator(".edge")).to_have_count(25)
    page.fill("#search", "")
    page.get_by_role("button", name="Table").click()
    page.get_by_role("button", name="Show more (950 left)").click()
    expect(page.locator("tr.row")).to_have_count(100)
