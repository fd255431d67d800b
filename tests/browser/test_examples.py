import pytest
from playwright.sync_api import expect

from games.learning.examples import EXAMPLES
from tests.browser.helpers import boxes
from tests.browser.test_course import follow_the_hints, move


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_is_played_by_touch_with_everything_in_view(new_page, key):
    page = new_page(viewport={"width": 320, "height": 568}, has_touch=True, reduced_motion="reduce")
    page.goto(f"/learn/modes/{key}/")
    while not page.locator(".moves .primary").count():
        for box in boxes(page.locator("#say, .card, .pairs, .moves > *")):
            assert 0 <= box["y"] <= 568 - box["height"]
            assert 0 <= box["x"] <= 320 - box["width"]
        follow_the_hints(page)
    page.locator(".moves .primary").tap()
    expect(page.locator("#clock")).to_be_attached()


def test_a_first_games_example_has_a_way_past_it_in_plain_view(page):
    page.goto("/modes/")
    page.get_by_role("button", name="Play Ghost", exact=True).click()
    skip = page.get_by_role("link", name="Skip", exact=True)
    expect(skip).to_be_in_viewport(ratio=1)
    [box] = boxes(skip)
    assert min(box["width"], box["height"]) >= 44
    skip.click()
    expect(page.locator("#clock")).to_be_visible()


@pytest.mark.sample
def test_ultra_chain_is_played_by_key(page):
    page.goto("/learn/modes/ultrachain/")

    def press_marked():
        for card in page.locator("[data-hinted]").all():
            page.keyboard.press(card.get_attribute("data-key"))

    move(page, press_marked)
    move(page, page.locator('[value="hint"]').click)
    expect(page.locator("#chain [data-key]")).to_have_count(4)
    move(page, press_marked)
    expect(page.get_by_role("button", name="Play Ultra Chain")).to_be_visible()


def test_memory_names_a_card_only_while_it_is_up(page):
    page.goto("/learn/modes/memory/")
    cards, down = page.locator("#board button"), page.get_by_role("button", name="Face-down card")
    expect(down).to_have_count(6)
    cards.nth(0).click()
    cards.nth(1).click()
    expect(down).to_have_count(4)
    expect(cards.nth(1)).to_have_accessible_name(page.locator("#turned-up").inner_text())
    move(page, cards.nth(2).click)
    expect(down).to_have_count(3)
    cards.nth(3).click()
    expect(down).to_have_count(5)
