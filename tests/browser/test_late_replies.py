"""What the board says while the server's answer to a claim is still on its way."""

import pytest
from playwright.sync_api import expect

from tests.browser.decks import A_SET
from tests.browser.helpers import stop_timers
from tests.browser.network import HeldClaims


@pytest.mark.sample
def test_a_find_is_not_followed_by_the_sentence_of_an_earlier_miss(screen):
    page = screen.page
    screen.pick(screen.non_set())
    expect(screen.message.locator(".miss")).to_be_visible()
    claims = HeldClaims(page)
    stop_timers(page)
    screen.pick(A_SET)

    expect(page.locator("#note.find")).to_be_visible()
    page.clock.run_for(2000)
    expect(page.locator("#note")).to_be_empty()
    assert screen.message.inner_text().strip() == ""

    claims.stop_holding()
    expect(screen.message.locator(".find")).to_be_visible()
