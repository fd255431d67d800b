from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, Screen, axe_violations


def test_a_game_is_sent_to_a_guest_who_answers_it(deal, new_page):
    maker = deal("sprint10")
    maker.finish()
    maker.press("Challenge a friend")
    link = maker.page.locator("#link").inner_text()

    page = new_page(viewport=SMALL_PHONE, color_scheme="dark")
    page.goto(link)
    assert not axe_violations(page)
    page.get_by_label("Your nickname").fill("Zoë" * 10)
    page.get_by_role("button", name="Start").click()
    Screen(page).ready().finish()
    page.goto(link)
    expect(page.locator("#entries tr")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]

    maker.page.goto("/")
    maker.page.get_by_role("link", name="answered your Sprint 10 challenge").click()
    maker.page.get_by_text("Remove", exact=True).click()
    assert not axe_violations(maker.page)
    maker.press("Remove for good")
    expect(maker.page.locator("#entries tr")).to_have_count(1)
    maker.page.get_by_role("link", name="Your challenges").click()
    assert not axe_violations(maker.page)
