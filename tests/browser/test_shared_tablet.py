from playwright.sync_api import expect

from games.clubs.services.cards import issue_card
from tests.browser.helpers import Screen, axe_violations, sign_in, size
from tests.games.clubs.factories import MembershipFactory


def test_two_pupils_share_a_tablet_and_neither_meets_the_others_pages(new_page, live_server):
    zoe = MembershipFactory(pupil=True, pupil_name="Zoë")
    ming = MembershipFactory(pupil=True, pupil_name="小明", club=zoe.club)
    page = new_page(viewport=size(375, 664))

    page.goto(issue_card(zoe).path)
    expect(page).to_have_url("/card/")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Yes, sign me in").click()
    expect(page.locator(".own-name")).to_have_text("Zoë")
    old_tab = page.context.new_page()
    Screen.deal(old_tab, zoe.player)

    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="History").click()
    page.get_by_role("button", name="Not you?").click()
    page.get_by_label("Type the five words").fill("tigger")
    page.keyboard.press("Enter")
    expect(page.locator(".errorlist")).to_contain_text("tiger")
    assert axe_violations(page) == []
    page.get_by_label("Type the five words").fill(" ".join(issue_card(ming).words))
    page.keyboard.press("Enter")
    expect(page.locator(".own-name")).to_have_text("小明")

    # A headless browser's tabs are all in front, so none hears of coming back by itself.
    old_tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(old_tab).to_have_url("/")
    expect(old_tab.locator(".own-name")).to_have_text("小明")

    page.evaluate("history.go(-3)")
    expect(page).to_have_url("/games/")
    expect(page.locator(".own-name")).to_have_text("小明")
    assert not ming.player.games.exists()


def test_a_phone_shows_a_pupils_whole_name(new_page):
    page = new_page(viewport=size(320, 568))
    sign_in(page, MembershipFactory(pupil=True, pupil_name="Samantha Okafor-Lindqvist").player)
    page.goto("/")
    assert page.locator(".own-name").evaluate("name => name.scrollWidth <= name.clientWidth")
