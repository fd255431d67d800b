from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games import days
from games.selectors import leaderboards
from tests.browser.helpers import LAPTOP, SMALL_PHONE, axe_violations, sign_in, size
from tests.factories import UserFactory
from tests.playing import begin, find


def race(player, mode="sprint10", pause_ms=0):
    """Play at once, by the real clock. A pause at the start makes the result that much slower."""
    game = begin(player, mode)
    game.started_at -= timedelta(milliseconds=pause_ms)
    game.save()
    while game.is_running:
        find(game)


@pytest.fixture
def full_board(new_page, player, monkeypatch):
    """Two pages of Sprint 10, with `player` last."""
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 2)
    race(UserFactory(username="W" * 30))
    race(UserFactory(username="ada"), pause_ms=60_000)
    race(player, pause_ms=120_000)


def expect_board(page, title, query):
    expect(page.locator("#leaderboard h2")).to_have_text(title)
    expect(page).to_have_url(f"/leaderboards/{query}")
    # Back loads the page afresh, and it follows the next Back only once its scripts have run.
    page.wait_for_load_state()


@pytest.mark.sample
def test_filters_swap_in_place_and_back_retraces_them(page, new_page, full_board):
    page.goto("/leaderboards/")
    page.evaluate("window.isSamePage = true")
    page.locator("#mode-chooser").click()
    page.get_by_role("link", name="Sprint 10").click()
    expect_board(page, "Sprint 10 · All time", "?mode=sprint10")
    page.get_by_role("link", name="This week").press("Enter")
    expect_board(page, "Sprint 10 · This week", "?mode=sprint10&period=week")
    expect(page.get_by_role("link", name="This week")).to_be_focused()
    assert page.evaluate("window.isSamePage")

    friend = new_page()
    friend.goto(page.url)
    expect(friend.locator("#leaderboard")).to_have_text(page.locator("#leaderboard").text_content())

    page.go_back()
    expect_board(page, "Sprint 10 · All time", "?mode=sprint10")
    expect(page.get_by_role("link", name="ada", exact=True)).to_be_visible()
    page.go_back()
    expect_board(page, "Classic · All time", "")
    page.go_forward()
    expect_board(page, "Sprint 10 · All time", "?mode=sprint10")
    expect(page.get_by_role("heading", name="Leaderboards")).to_have_count(1)


def test_a_daily_board_is_chosen_by_date(page):
    page.goto("/leaderboards/?mode=daily")
    page.get_by_label("Date").fill("2026-01-02")
    page.get_by_role("button", name="Show").click()
    expect_board(page, "Daily · 2 Jan 2026", "?mode=daily&date=2026-01-02")
    page.get_by_role("link", name="Day before").click()
    expect_board(page, "Daily · 1 Jan 2026", "?mode=daily&date=2026-01-01")
    page.locator("#mode-chooser").click()
    page.get_by_role("link", name="Blitz").click()
    expect_board(page, "Blitz · All time", "?mode=blitz")
    page.locator("#mode-chooser").click()
    page.locator("#mode-daily").click()
    expect(page.get_by_label("Date")).to_have_value(days.today().isoformat())


def test_the_focus_stays_in_sight_on_the_next_page(member_page, full_board):
    member_page.set_viewport_size(size(375, 200))
    member_page.goto("/leaderboards/?mode=sprint10")
    member_page.get_by_role("link", name="Next").press("Enter")
    expect(member_page.get_by_role("link", name="Page 2")).to_be_focused()
    expect(member_page.get_by_role("link", name="Page 2")).to_be_in_viewport()


def test_your_own_row_follows_you_from_page_to_page(member_page, player, full_board):
    member_page.goto("/leaderboards/?mode=sprint10")
    expect(member_page.locator("#own-row .rank")).to_have_text("3")
    member_page.get_by_role("link", name="Next").press("Enter")
    expect(member_page.locator("#standings .own .rank")).to_have_text("3")
    expect(member_page.get_by_role("link", name="Page 2")).to_be_focused()
    member_page.locator(".own").get_by_role("link", name=player.username).click()
    member_page.get_by_role("link", name="#3 of 3").click()
    expect(member_page.locator("#standings :target .rank")).to_have_text("3")


def test_an_average_opens_its_five_games_by_keyboard(new_page, player):
    for pause_ms in (60_000, 70_000, 80_000, 90_000, 100_000):
        race(player, pause_ms=pause_ms)
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/leaderboards/?mode=sprint10")
    page.get_by_role("link", name="Average of 5").press("Enter")
    games = page.locator("#standings").get_by_role("listitem")
    expect(games).to_have_count(0)
    page.locator("#standings summary").press("Enter")
    expect(games).to_have_count(5)
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]
    page.goto(player.get_absolute_url())
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]


@pytest.mark.parametrize(("scheme", "viewport"), [("light", LAPTOP), ("dark", SMALL_PHONE)])
def test_full_pages_fit_the_screen_and_pass_axe(new_page, player, full_board, scheme, viewport):
    page = new_page(color_scheme=scheme, viewport=viewport)
    sign_in(page, player)
    for url in (
        "/leaderboards/?mode=sprint10",
        "/leaderboards/?mode=daily",
        f"/players/{'W' * 30}/",
    ):
        page.goto(url)
        assert axe_violations(page) == [], url
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], url
