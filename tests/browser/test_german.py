import re

import pytest
from playwright.sync_api import expect

from tests import playing
from tests.browser.helpers import Screen, prefer, sign_in


@pytest.mark.sample
def test_a_game_in_german_has_commas_in_its_split_and_its_result(new_page, player, clock):
    playing.play(player, clock, "sprint10")
    prefer(player, live_split=True)
    page = new_page(locale="de-AT")
    sign_in(page, player)
    screen = Screen.deal(page, player, "sprint10", ("0100",))
    expect(screen.cards.first).to_have_accessible_name(re.compile(r"^eine \w+ rote Raute$"))
    for _ in range(9):
        clock.advance(1230)
        screen.find()
    expect(page.locator("#split")).to_contain_text(re.compile(r"\d,\d"))
    clock.advance(1230)
    screen.find()
    expect(page.locator("#result")).to_have_attribute("data-ms", "12300")
    expect(page.locator("#result")).to_contain_text("0:12,30")
