import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("kind", ["third", "one", "six"])
def test_a_sheet_and_its_key_take_a_page_each(new_page, kind, settings):
    settings.TERCET_SITE_NAME = "Städtisches Gymnasium Wolfenbüttel (Set)"
    """With the most cards, and the longest words."""
    page = new_page(locale="de")
    page.goto(f"/print/?kind={kind}&level=full&ink=black&seed=7")

    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text().split()
    assert printed == page.locator("#papers").inner_text().split()


@pytest.mark.sample
def test_a_teacher_chooses_a_sheet_and_prints_it(page):
    page.goto("/print/?seed=0")
    page.get_by_label("Puzzle", exact=True).select_option("third")
    expect(page.locator("[data-puzzle]")).to_have_count(6)
    expect(page).to_have_url(re.compile(r"\?seed=0&kind=third&level=full&ink=colour$"))

    page.get_by_role("button", name="Other puzzles").click()
    expect(page).to_have_url(re.compile(r"\?kind=third&level=full&ink=colour&seed=[1-9]\d*$"))

    page.wait_for_load_state()
    page.evaluate("() => { window.print = () => { document.title = 'Printed'; }; }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("Printed")
