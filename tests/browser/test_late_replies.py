"""What the board says while the server's answer to a move is still on its way."""

import pytest
from playwright.sync_api import expect

from tests.browser.decks import A_SET
from tests.browser.helpers import stop_timers
from tests.browser.network import HeldClaims, HeldRequests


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


def test_a_press_on_resume_outlasts_the_reply_that_a_returning_tab_asks_for(screen):
    page = screen.page
    screen.press("Pause")
    screen.press("Make it practice")
    page.locator("#resume").hover()
    held = HeldRequests(page, "**/start/")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    page.mouse.down()
    held.take().continue_()
    screen.await_replies()
    page.mouse.up()

    expect(screen.cards.first).to_be_visible()
