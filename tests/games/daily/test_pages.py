import re
from datetime import UTC, date, datetime

import pytest
from django.test import Client

from accounts.palettes import STANDARD
from games.daily.models import DailyDeal
from games.engine import code_of
from games.models import Game
from games.presenters.wording import card_name
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.usefixtures("db", "clock")

KOLKATA_MIDNIGHT = datetime(2026, 3, 11, 18, 30, tzinfo=UTC)


@pytest.fixture
def rival():
    client = Client()
    client.force_login(UserFactory())
    return client


def shows_cards(response, tab):
    return any(card_name(card, STANDARD) in response.text for card in tab.board.cards)


def test_everyone_gets_the_same_board(signed_in, rival):
    mine, theirs = (Tab.started(client, "daily").load().codes for client in (signed_in, rival))
    assert len(mine) == 12
    assert mine == theirs


def test_found_sets_are_listed_and_a_repeat_is_neither_find_nor_miss(signed_in):
    tab = Tab.started(signed_in, "daily")
    for found in tab.board.sets[:2]:
        listed = read(tab.claim(found)).by_id("state")["data-found"].split()
        assert ",".join(map(code_of, found)) in listed
    assert "found that set already" in read(tab.claim(found)).text
    assert (tab.game.turn, tab.game.miss_count) == (2, 0)
    assert sorted(tab.load().by_id("state")["data-found"].split()) == sorted(listed)


def test_giving_up_shows_the_sets_to_that_player_alone(signed_in, rival):
    tab = Tab.started(signed_in, "daily")
    assert "you cannot be ranked today" in tab.load().by_id("confirm-give-up").text
    tab.find()
    assert len(read(tab.post("give-up")).by_id("sets-left").all("li")) == 5
    assert shows_cards(signed_in.get(f"{tab.url}review/"), tab)
    assert rival.get(f"{tab.url}review/").status_code == 404


def test_giving_up_face_down_shows_nothing_and_spends_nothing(signed_in):
    tab = Tab(signed_in, "daily")
    assert not shows_cards(tab.post("give-up"), tab)
    assert not shows_cards(signed_in.get(f"{tab.url}review/"), tab)
    assert not Tab.started(signed_in, "daily").game.practice


def test_another_players_solution_is_secret_until_the_day_is_over(signed_in, rival, clock):
    tab = Tab.started(signed_in, "daily")
    tab.finish(clock)
    assert shows_cards(signed_in.get(f"{tab.url}review/"), tab)
    assert not shows_cards(rival.get(tab.url, follow=True), tab)
    clock.advance(hours=12)
    assert shows_cards(rival.get(tab.url, follow=True), tab)


def test_the_result_to_copy_gives_no_cards_away(signed_in, clock):
    tab = Tab.started(signed_in, "daily")
    tab.miss()
    share = read(tab.finish(clock)).by_id("share").text
    assert (
        share
        == "Tercet Daily #70 1:03.00, 1 miss 🟨🟨🟨🟨🟨🟨 Streak: 1 day http://testserver/daily/"
    )


def test_a_second_attempt_is_practice(signed_in, clock):
    Tab.started(signed_in, "daily").post("give-up")
    again = Tab.started(signed_in, "daily")
    assert "(practice)" in read(again.finish(clock)).by_id("share").text
    assert not again.game.is_ranked


def test_the_streak_grows_by_the_day_and_ends_with_a_day_off(signed_in, clock):
    def streak():
        return re.findall(r"Streak: (\d+)", signed_in.get("/").text)

    for days in ("1", "2"):
        Tab.started(signed_in, "daily").finish(clock)
        assert streak() == [days]
        clock.advance(days=1)
    assert streak() == ["2"]
    clock.advance(days=1)
    assert streak() == []


def test_a_past_daily_is_that_days_board_as_practice(signed_in, rival, clock):
    on_the_day = Tab.started(rival, "daily").load().codes
    clock.advance(days=3)
    tab = Tab.started(signed_in, "daily", date="2026-03-11")
    assert tab.load().codes == on_the_day
    assert tab.game.practice


@pytest.mark.parametrize(
    ("day", "answer"),
    [
        ("2026-03-12", "to today"),
        ("9999-12-31", "to today"),
        ("0001-01-01", "from 2026-01-01"),
        ("2026-02-30", "year-month-day"),
        ("yesterday", "year-month-day"),
    ],
)
def test_a_date_with_no_daily_is_refused(signed_in, day, answer):
    assert answer in read(signed_in.post("/games/new/", {"mode": "daily", "date": day}), 400).text
    assert not Game.objects.exists()
    assert not DailyDeal.objects.exists()


def test_the_day_turns_at_the_sites_midnight(signed_in, rival, clock, settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    clock.move_to(KOLKATA_MIDNIGHT)
    clock.advance(seconds=-61)
    assert [s["data-countdown"] for s in read(rival.get("/")).all(having="data-countdown")] == [
        "61"
    ]
    in_time, too_late = Tab.started(signed_in, "daily"), Tab.started(rival, "daily")
    in_time.finish(clock)
    too_late.finish(clock)
    assert in_time.game.is_ranked
    assert (too_late.game.daily_date, too_late.game.practice) == (date(2026, 3, 11), True)

    tomorrow = Tab.started(signed_in, "daily")
    assert (tomorrow.game.daily_date, tomorrow.game.practice) == (date(2026, 3, 12), False)
    assert tomorrow.board.cards != in_time.board.cards
