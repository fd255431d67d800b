import re

import pytest
from playwright.sync_api import expect

from games.engine import code_of
from games.learning import boards
from tests.browser.helpers import axe_violations, boxes


def move(page, press):
    scene = page.locator("#scene").element_handle()
    press()
    page.wait_for_function("scene => !scene.isConnected", arg=scene)


def follow_the_hints(page):
    """One move of a player who knows nothing."""
    buttons = page.locator('[value="next"], [value="hint"]')
    if page.locator("a.primary").count():
        with page.expect_navigation():
            page.locator("a.primary").tap()
    elif buttons.count():
        move(page, buttons.tap)
    elif told := re.search("Choose “(.+)”", page.locator("#say").inner_text()):
        move(page, page.get_by_role("button", name=told[1], exact=True).tap)
    else:
        move(page, lambda: [card.tap() for card in page.locator("button[data-hinted]").all()])


def test_a_visitor_plays_the_course_by_touch_with_everything_in_view(new_page):
    page = new_page(viewport={"width": 320, "height": 568}, has_touch=True, reduced_motion="reduce")
    page.goto("/learn/method/")
    for _ in range(4):
        with page.expect_navigation():
            page.locator("a.primary").tap()
        expect(page.locator("#say")).to_be_focused()
        while page.locator("#say").count():
            for box in boxes(page.locator("#say, .card, .moves > *")):
                assert 0 <= box["y"] <= 568 - box["height"]
                assert 0 <= box["x"] <= 320 - box["width"]
                assert box["height"] >= 44
            follow_the_hints(page)
        expect(page).to_have_url(re.compile("/done/$"))
    expect(page.get_by_role("heading", name="You know the whole method!")).to_be_visible()
    assert not axe_violations(page)


@pytest.mark.parametrize(("width", "keys"), [(1280, "qazwsxedcrfv"), (390, "123qweasdzxc")])
def test_a_board_is_played_with_the_keys_of_a_game(new_page, width, keys):
    page, table = new_page(viewport={"width": width, "height": 800}), boards.ACROSS[2]
    page.goto("/learn/method/across/3/")
    right = [keys[table.cards.index(card)] for card in table.sets[0]]
    wrong = [*right[:2], next(key for key in keys if key not in right)]
    first = page.locator(f'[data-card="{code_of(table.sets[0][0])}"]')
    for typed, said in ((wrong, "Not a set: two "), (right, "You found a set!")):
        expect(first).to_have_attribute("aria-keyshortcuts", right[0])
        page.keyboard.type("".join(typed))
        expect(page.locator("#say")).to_contain_text(said)
        expect(page.locator("#say")).to_be_focused()
        assert not axe_violations(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Lesson done!")).to_be_visible()
