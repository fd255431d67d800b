from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.models import Game

from .helpers import Screen, axe_violations, size

BEFORE_MIDNIGHT = datetime(2026, 3, 11, 23, 58, tzinfo=UTC)


@pytest.fixture
def pass_midnight(clock, page):
    """Start two minutes before midnight. Calling it is like waking from sleep after it."""
    clock.move_to(BEFORE_MIDNIGHT)
    page.clock.install()

    def wake():
        page.wait_for_load_state()
        clock.advance(minutes=3)
        page.clock.fast_forward("03:00")

    return wake


@pytest.mark.sample
def test_a_newcomer_reaches_the_daily_and_starts_it_without_scrolling(clock, page):
    page.set_viewport_size(size(375, 664))
    page.goto("/")
    link = page.locator("#now-daily").get_by_role("link", name="Solve it")
    expect(link).to_be_in_viewport(ratio=1)
    link.click()
    start = page.get_by_role("button", name="Start")
    expect(start).to_be_in_viewport(ratio=1)
    assert not axe_violations(page)
    start.click()
    Screen(page).ready().finish()
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("way", ["sheet", "clipboard", "plain http"])
def test_the_result_is_shared_and_gives_no_card_away(clock, deal, page, live_server, way):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen = deal("daily")
    # Share must work even if no more scripts can be fetched once the game is under way.
    page.route("**/*.js", lambda route: route.abort())
    clock.advance(seconds=42)
    screen.finish()
    expect(screen.result).to_contain_text("Streak: 1 day. Next puzzle in")
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.share")
    if way == "sheet":
        page.evaluate("() => { navigator.share = async ({ text }) => { window.sent = text; }; }")
    elif way == "plain http":
        page.evaluate("delete Navigator.prototype.clipboard")
    screen.press("Share")
    if way != "sheet":
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("window.sent ?? clipboard.readText()").splitlines() == [
        "Tercet Daily #70",
        "0:42.00, 0 misses",
        "🟧🟩🟩🟩🟩🟩",
        "Streak: 1 day",
        f"{live_server.url}/daily/",
    ]


def test_the_page_turns_to_the_new_puzzle_at_midnight(pass_midnight, page):
    page.goto("/daily/")
    expect(page.locator("[data-countdown]")).to_have_text("2 min")
    pass_midnight()
    expect(page.locator("#daily")).to_have_attribute("data-date", "2026-03-12")
    expect(page.locator("[data-countdown]")).to_have_text("23 h 59 min")


def test_a_result_that_arrived_in_play_follows_midnight(pass_midnight, page):
    page.goto("/daily/")
    page.get_by_role("button", name="Start").click()
    Screen(page).ready().finish()
    pass_midnight()
    expect(page.get_by_role("link", name="Today's Daily")).to_be_visible()


def test_midnight_leaves_a_half_filled_form_alone_until_it_is_put_back(pass_midnight, page):
    page.goto("/leaderboards/?mode=daily")
    field = page.get_by_label("Date")
    field.fill("2026-02-02")
    pass_midnight()
    page.wait_for_timeout(300)
    expect(field).to_have_value("2026-02-02")
    field.fill("2026-03-11")
    page.clock.fast_forward("00:10")
    expect(field).to_have_value("2026-03-12")


def test_start_on_a_page_from_yesterday_plays_todays_puzzle(clock, page):
    page.goto("/daily/")
    clock.advance(days=1)
    page.get_by_role("button", name="Start").click()
    Screen(page).ready()
    game = Game.objects.get()
    assert (game.daily_date.day, game.practice) == (12, False)
