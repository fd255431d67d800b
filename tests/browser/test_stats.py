from datetime import UTC, datetime

import pytest
import time_machine
from playwright.sync_api import expect

from tests.browser.helpers import LAPTOP, SMALL_PHONE, TOUCH, axe_violations, sign_in
from tests.conftest import Clock
from tests.games.selectors.histories import simulated, sprints

URL = "/stats/?mode=sprint10"


@pytest.fixture
def three_games(player):
    with time_machine.travel(datetime(2026, 3, 11, 23, tzinfo=UTC), tick=False) as traveller:
        return sprints(player, Clock(traveller), 60, 20, 40)


def first_chart(page):
    page.goto(URL)
    chart = page.locator(".chart").first
    chart.scroll_into_view_if_needed()
    return chart, chart.locator(".readout")


def test_hovering_reads_the_nearest_result(member_page, three_games):
    chart, readout = first_chart(member_page)
    dot = chart.locator("circle").nth(1).bounding_box()

    member_page.mouse.move(dot["x"] + 20, dot["y"] - 40)
    expect(readout).to_have_text("11 Mar 2026: 0:20.00. Average 0:40.00, best 0:20.00.")

    member_page.mouse.move(0, 0)
    expect(readout).to_contain_text("Personal best")

    member_page.mouse.click(dot["x"] + 20, dot["y"] - 40)
    expect(member_page).to_have_url(three_games[1].get_absolute_url())


def test_a_tap_reads_a_result_and_leaves_it_on_show(new_page, player, three_games):
    page = new_page(**TOUCH)
    sign_in(page, player)
    chart, readout = first_chart(page)

    chart.locator("circle").first.tap(force=True)

    expect(readout).to_contain_text(": 1:00.00.")
    readout.get_by_role("link").tap()
    expect(page).to_have_url(three_games[0].get_absolute_url())


def test_the_keys_read_each_result(member_page, three_games):
    chart, readout = first_chart(member_page)

    chart.locator(".plot").focus()
    expect(readout).to_contain_text(": 0:40.00.")
    for key, result in (("ArrowLeft", "0:20"), ("Home", "1:00"), ("ArrowLeft", "1:00")):
        member_page.keyboard.press(key)
        expect(readout).to_contain_text(f": {result}.00.")

    member_page.keyboard.press("Tab")
    expect(readout).to_contain_text("Personal best")


@pytest.mark.sample
def test_a_switch_keeps_the_focus_and_enter_opens_a_game_of_the_new_chart(member_page, three_games):
    chart, _ = first_chart(member_page)
    switch = member_page.get_by_role("link", name="All games")

    switch.press("Enter")
    expect(switch).to_have_attribute("aria-current", "true")
    expect(switch).to_be_focused()

    chart.locator(".plot").press("Enter")
    expect(member_page).to_have_url(three_games[2].get_absolute_url())


def test_the_history_shows_dates_in_the_viewers_time_zone(new_page, player, three_games):
    page = new_page(timezone_id="Asia/Tokyo", locale="en-US")
    sign_in(page, player)
    page.goto("/games/")
    expect(page.locator("tbody time").last).to_have_text("12 Mar 2026, 08:01")


def test_dates_narrow_the_figures_until_a_number_of_games_is_chosen(member_page, three_games):
    member_page.goto(URL)
    member_page.get_by_text("Choose dates").click()
    member_page.get_by_label("From", exact=True).fill("2026-03-12")
    member_page.get_by_role("button", name="Show").click()
    expect(member_page.locator("#results")).to_contain_text("No game of yours counts")

    member_page.get_by_role("link", name="All games").click()
    expect(member_page.locator("#results circle")).to_have_count(3)


def test_a_day_in_the_calendar_opens_its_games(member_page, player):
    simulated(player, 6)
    member_page.goto(URL)

    member_page.locator(".calendar rect").last.click()

    day = player.games.solved().latest("ended_at").day
    expect(member_page).to_have_url(f"/games/?mode=sprint10&from={day}&to={day}")


@pytest.mark.parametrize(("theme", "viewport"), [("light", LAPTOP), ("dark", SMALL_PHONE)])
def test_a_full_page_is_accessible_and_fits_the_screen(new_page, player, theme, viewport):
    simulated(player, 15)
    page = new_page(color_scheme=theme, viewport=viewport)
    sign_in(page, player)
    page.goto(URL)
    expect(page.locator(".chart")).to_have_count(3)
    for summary in page.locator("summary").all():
        summary.click()

    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
