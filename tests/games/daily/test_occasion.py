from datetime import UTC, date, datetime

import pytest

from games.daily.models import DailyDeal
from games.engine import get_mode
from games.errors import Refused
from games.models import Game
from games.services.claims import Outcome
from games.services.lifecycle import new_game, start_game
from tests.factories import UserFactory
from tests.games.services.support import hint, stored_rows
from tests.playing import abandon, begin, board_of, claim, find, finish, play

pytestmark = pytest.mark.usefixtures("clock")

DAILY = get_mode("daily")
YESTERDAY, TODAY, TOMORROW = (date(2026, 3, day) for day in (10, 11, 12))
MIDNIGHTS = {
    "UTC": datetime(2026, 3, 12, tzinfo=UTC),
    "Asia/Kolkata": datetime(2026, 3, 11, 18, 30, tzinfo=UTC),
}


@pytest.fixture(params=MIDNIGHTS)
def a_minute_to_midnight(request, clock, settings):
    settings.TIME_ZONE = request.param
    clock.move_to(MIDNIGHTS[request.param])
    clock.advance(minutes=-1)


def test_everyone_gets_the_same_board(player):
    assert board_of(begin(player, "daily")).cards == board_of(begin(UserFactory(), "daily")).cards


def test_the_board_does_not_follow_from_the_date(player):
    first = board_of(begin(player, "daily")).cards
    DailyDeal.objects.all().delete()
    assert board_of(begin(player, "daily")).cards != first


def test_a_set_found_twice_is_neither_a_find_nor_a_miss(player):
    game = begin(player, "daily")
    found = find(game).cards
    before = stored_rows()
    assert claim(game, found).outcome is Outcome.ALREADY_FOUND
    assert stored_rows() == before


def test_only_the_first_attempt_is_ranked(player, clock):
    first = play(player, clock, "daily", find_ms=9000)
    faster = play(player, clock, "daily", find_ms=1000)
    assert (first.is_ranked, first.turn, faster.practice) == (True, 6, True)
    assert player.bests.get(period="day").game == first


@pytest.mark.parametrize("look", [abandon, hint, find])
def test_revealing_the_board_spends_the_attempt(player, look):
    look(begin(player, "daily"))
    assert begin(player, "daily").practice


def test_a_board_that_stayed_face_down_spends_nothing(player, clock):
    new_game(player, DAILY)
    assert play(player, clock, "daily").is_ranked


def test_a_past_daily_is_that_days_board_played_as_practice(player, clock):
    original = begin(UserFactory(), "daily")
    clock.advance(days=1)
    past = finish(begin(player, "daily", TODAY), clock)
    assert board_of(past).cards == board_of(original).cards
    assert (past.is_finished, past.practice) == (True, True)
    assert not player.games.attempts().exists()


def test_dailies_of_different_dates_run_side_by_side(player):
    todays, past = begin(player, "daily"), begin(player, "daily", YESTERDAY)
    assert set(Game.objects.running()) == {todays, past}
    assert not todays.practice


@pytest.mark.usefixtures("a_minute_to_midnight")
class TestMidnight:
    def test_tomorrows_daily_cannot_be_dealt_early(self, player):
        with pytest.raises(Refused, match="from 2026-01-01 to today"):
            new_game(player, DAILY, TOMORROW)
        assert not DailyDeal.objects.exists()

    def test_a_new_day_brings_a_new_board_and_a_new_attempt(self, player, clock):
        clock.advance(ms=59_999)
        old = begin(player, "daily")
        clock.advance(ms=1)
        new = begin(player, "daily")
        assert (old.daily_date, new.daily_date) == (TODAY, TOMORROW)
        assert board_of(old).cards != board_of(new).cards
        assert not old.practice
        assert not new.practice

    def test_a_finish_in_the_days_last_millisecond_is_ranked(self, player, clock):
        clock.advance(ms=-1)
        game = play(player, clock, "daily", find_ms=10_000)
        assert game.bests.get(period="day").starts_on == TODAY

    def test_a_finish_at_midnight_is_kept_unranked_and_leaves_the_new_day_open(self, player, clock):
        late = play(player, clock, "daily", find_ms=10_000)
        assert (late.is_finished, late.is_ranked, late.daily_date) == (True, False, TODAY)
        assert not player.bests.exists()
        assert play(player, clock, "daily").is_ranked

    def test_a_board_first_revealed_after_its_day_is_practice(self, player, clock):
        game = new_game(player, DAILY)
        clock.advance(minutes=1)
        assert start_game(player, game.uuid).game.practice
