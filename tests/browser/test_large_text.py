"""The board for a player who has made the browser's own text larger."""

import pytest

from tests.browser.decks import TWO_SETS
from tests.browser.helpers import (
    LAPTOP,
    SMALL_PHONE,
    Screen,
    boxes,
    prefer,
    set_text_size,
    sign_in,
    size,
)


def deal_with_text(page, player, text_px):
    set_text_size(page, text_px)
    sign_in(page, player)
    return Screen.deal(page, player, top=TWO_SETS)


@pytest.mark.parametrize(
    ("viewport", "text_px"),
    [(SMALL_PHONE, 32), (size(375, 664), 20), (size(375, 664), 32), (LAPTOP, 32)],
)
def test_every_tool_and_card_stays_on_the_screen(new_page, player, viewport, text_px):
    prefer(player, live_split=True)
    page = new_page(viewport=viewport)
    screen = deal_with_text(page, player, text_px)
    screen.press("More")

    for box in boxes(page.locator(".bar :is(a, button):visible, #board button")):
        assert 0 <= box["left"] < box["right"] <= viewport["width"]
        assert 0 <= box["top"] < box["bottom"] <= viewport["height"]


def test_zooming_only_the_text_keeps_the_bar_on_a_laptops_screen(screen):
    screen.page.evaluate("document.documentElement.style.fontSize = '200%'")

    for box in boxes(screen.page.locator(".bar :is(a, button):visible, #board button")):
        assert 0 <= box["left"] < box["right"] <= LAPTOP["width"]
        assert 0 <= box["top"] < box["bottom"] <= LAPTOP["height"]


@pytest.mark.sample
def test_the_name_of_a_fault_is_whole(new_page, player):
    page = new_page(viewport=size(375, 664))
    screen = deal_with_text(page, player, 32)
    screen.pick(screen.non_set())

    [frame] = boxes(page.locator(".faults"))
    name, sample = boxes(page.locator(".fault > *"))[:2]
    assert frame["top"] <= name["top"] < name["bottom"] <= sample["top"]
    assert sample["bottom"] <= frame["bottom"]
