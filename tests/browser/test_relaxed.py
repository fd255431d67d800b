import pytest
from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, Screen, axe_violations


@pytest.mark.sample
def test_a_visitor_switches_to_relaxed_by_key_and_plays_to_the_end(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/modes/")
    switch = page.get_by_role("switch", name="Relaxed")
    switch.press("Enter")
    expect(switch).to_be_checked()
    expect(switch).to_be_focused()
    assert axe_violations(page) == []

    page.locator("form:has([name=mode][value=junior]) button").first.click()
    screen = Screen(page).ready()
    expect(page.locator("#clock")).to_be_hidden()
    screen.pick(screen.non_set())
    expect(page.locator("[data-missed]")).to_have_count(3)
    screen.press("Hint")
    expect(page.locator("[data-missed]")).to_have_count(0)
    screen.finish()
    expect(page.get_by_role("button", name="Go on to Classic")).to_be_visible()
    assert axe_violations(page) == []


def test_a_guest_is_asked_for_a_nickname_only_once_they_challenge(new_page):
    page = new_page(viewport=SMALL_PHONE, color_scheme="dark", reduced_motion="reduce")
    page.goto("/modes/")
    page.locator("form:has([name=mode][value=sprint10]) button").first.click()
    Screen(page).ready().finish()
    nickname = page.get_by_label("Your nickname")
    expect(nickname).to_be_attached()
    expect(nickname).to_be_hidden()

    page.get_by_role("button", name="Challenge a friend").click()
    nickname.fill("Zoë")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Make a challenge").click()
    expect(page.locator("main")).to_contain_text("Zoë")
