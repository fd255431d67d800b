import pytest
from playwright.sync_api import expect

from games.clubs.services.cards import issue_card
from tests.browser.helpers import Screen, axe_violations, sign_in, size
from tests.games.clubs.factories import MembershipFactory


@pytest.mark.sample
def test_two_pupils_share_a_tablet_and_neither_meets_the_others_pages(new_page, live_server):
    zoe = MembershipFactory(pupil=True, pupil_name="Zoë")
    ming = MembershipFactory(pupil=True, pupil_name="小明", club=zoe.club)
    page = new_page(viewport=size(375, 664))

    page.goto(issue_card(zoe).link)
    expect(page.locator("#card-owner")).to_contain_text("Zoë")
    expect(page).to_have_url("/card/")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Yes, sign me in").click()
    expect(page.locator(".own-name")).to_have_text("Zoë")
    old_tab = page.context.new_page()
    Screen.deal(old_tab, zoe.player)

    page.get_by_role("link", name="Stats").click()
    page.get_by_role("link", name="History", exact=True).click()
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


@pytest.mark.parametrize("way", ["link", "older link", "words"])
def test_two_cards_in_two_tabs_each_sign_in_their_own_child(page, way):
    zoes, mings = (issue_card(MembershipFactory(pupil=True, pupil_name=n)) for n in ("Zoë", "Ming"))
    second = page.context.new_page()
    page.goto(zoes.link)
    second.goto({"link": mings.link, "older link": f"/card/{mings.key}/", "words": "/card/"}[way])
    page.get_by_role("button", name="Yes, sign me in").click()
    expect(page.locator(".own-name")).to_have_text("Zoë")

    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    if way == "words":
        second.get_by_label("Type the five words").fill(" ".join(mings.words))
    second.locator("main .primary", has_text="Yes" if "link" in way else "Sign in").click()
    expect(second.locator(".own-name")).to_have_text("Ming")


def test_a_key_reaches_no_address_and_back_offers_it_to_nobody(page):
    zoe = MembershipFactory(pupil=True, pupil_name="Zoë", player__club_language="de")
    ended, card, sent = issue_card(zoe), issue_card(zoe), []
    page.on("request", lambda one: sent.append(f"{one.url} {one.headers.get('referer')}"))
    page.goto(ended.link)
    expect(page.locator("main")).to_contain_text("does not work any more")

    # Only the fragment changes, so no page is loaded.
    page.goto(card.link)
    expect(page.locator("#card-owner")).to_contain_text("Zoë")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("main .primary").click()
    expect(page.locator(".own-name")).to_have_text("Zoë")

    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    assert card.key not in str([sent, [entry["url"] for entry in history["entries"]]])
    page.go_back()
    expect(page.locator("[name=words]")).to_be_visible()
    assert card.key not in page.content()


def test_an_older_link_is_the_referrer_of_nothing(page):
    card, referrers = issue_card(MembershipFactory(pupil=True)), []
    page.on("request", lambda request: referrers.append(request.headers.get("referer")))
    page.goto(f"/card/{card.key}/")
    expect(page).to_have_url("/card/")
    assert len(referrers) > 1
    assert card.key not in str(referrers)


def test_a_phone_shows_a_pupils_whole_name(new_page):
    page = new_page(viewport=size(320, 568))
    sign_in(page, MembershipFactory(pupil=True, pupil_name="Samantha Okafor-Lindqvist").player)
    page.goto("/")
    assert page.locator(".own-name").evaluate("name => name.scrollWidth <= name.clientWidth")
