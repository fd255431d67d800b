from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.engine import get_mode
from games.models import Game
from games.services.claims import Outcome, submit_claim
from games.services.lifecycle import new_game, start_game
from games.services.verification import check_bests, check_games
from tests.games.services.support import pause, resume, settled
from tests.playing import abandon, begin, board_of, find, miss, play, wrong_cards


@pytest.fixture
def blitz(player, clock):
    return begin(player, "blitz")


def lasted(game):
    return (game.ended_at - game.started_at).total_seconds()


def test_a_find_in_the_last_millisecond_counts_and_the_next_does_not(blitz, clock):
    clock.advance(ms=179_999)
    assert find(blitz).outcome is Outcome.FIND
    clock.advance(ms=1)
    assert find(blitz).outcome is Outcome.NOT_LIVE
    assert (blitz.is_ranked, blitz.turn, blitz.time_ms, lasted(blitz)) == (True, 1, 179_999, 180)


def test_a_claim_that_arrived_in_time_counts_though_it_is_judged_late(blitz, clock):
    clock.advance(ms=179_990)
    arrived_at = timezone.now()
    clock.advance(ms=500)
    submit_claim(blitz.player, blitz.uuid, board_of(blitz).sets[0], "a", arrived_at)
    assert (settled(blitz).is_finished, blitz.turn) == (True, 1)


def test_a_closed_tab_still_ends_at_the_limit_with_a_result(blitz, clock):
    clock.advance(seconds=7)
    find(blitz)
    clock.advance(days=3)
    assert (settled(blitz).is_ranked, blitz.time_ms, lasted(blitz)) == (True, 7000, 180)
    assert blitz.bests.get(period="day").starts_on == date(2026, 3, 11)


def test_the_three_minutes_begin_with_the_reveal(player, clock):
    game = new_game(player, get_mode("blitz"))
    clock.advance(minutes=10)
    start_game(player, game.uuid)
    clock.advance(ms=179_999)
    assert settled(game).is_live


def test_a_blitz_that_was_never_revealed_has_no_result(player, clock):
    game = new_game(player, get_mode("blitz"))
    clock.advance(hours=24)
    assert settled(game).status == Game.Status.ABANDONED


def test_a_miss_comes_off_the_clock_and_is_not_added_to_the_time(blitz, clock):
    miss(blitz)
    miss(blitz)
    clock.advance(ms=173_999)
    assert find(blitz).outcome is Outcome.FIND
    clock.advance(ms=1)
    assert (settled(blitz).time_ms, lasted(blitz)) == (173_999, 174)


def test_a_miss_in_the_last_three_seconds_ends_the_game_then_and_no_earlier(blitz, clock):
    clock.advance(ms=178_000)
    find(blitz)
    clock.advance(ms=500)
    assert miss(blitz).outcome is Outcome.MISS
    assert (blitz.is_ranked, blitz.turn, blitz.miss_count, lasted(blitz)) == (True, 1, 1, 178.5)


def test_a_pause_holds_the_time_that_is_left(blitz, clock):
    clock.advance(seconds=100)
    pause(blitz)
    clock.advance(hours=1)
    assert settled(blitz).is_running
    resume(blitz)
    clock.advance(ms=79_999)
    assert find(blitz).outcome is Outcome.FIND
    clock.advance(ms=1)
    assert (settled(blitz).time_ms, blitz.practice) == (179_999, True)


def test_a_blitz_left_paused_is_abandoned_and_not_scored(blitz, clock):
    find(blitz)
    pause(blitz)
    clock.advance(hours=24)
    assert (settled(blitz).status, blitz.score) == (Game.Status.ABANDONED, None)


@pytest.mark.parametrize("late_move", [abandon, pause, lambda game: begin(game.player, "blitz")])
def test_nothing_done_after_the_limit_spoils_the_result(blitz, clock, late_move):
    find(blitz)
    clock.advance(seconds=181)
    late_move(blitz)
    blitz.refresh_from_db()
    assert (blitz.is_ranked, lasted(blitz)) == (True, 180)


def test_the_best_blitz_has_the_most_finds_and_then_the_earlier_last_find(player, clock):
    fewer, later, earlier = (play(player, clock, "blitz", ms) for ms in (60_000, 55_000, 50_000))
    assert [game.turn for game in (fewer, later, earlier)] == [2, 3, 3]
    assert list(Game.objects.best_first()) == [earlier, later, fewer]
    assert player.bests.get(period="all").game == earlier


@pytest.mark.parametrize(("lead_ms", "day"), [(180_001, 11), (180_000, 12)])
def test_a_blitz_belongs_to_the_sites_day_at_its_deadline(player, clock, settings, lead_ms, day):
    settings.TIME_ZONE = "Asia/Kolkata"
    clock.move_to(datetime(2026, 3, 11, 18, 30, tzinfo=UTC) - timedelta(milliseconds=lead_ms))
    game = begin(player, "blitz")
    find(game)
    clock.advance(days=2)
    assert settled(game).day == game.bests.get(period="day").starts_on == date(2026, 3, day)


def overtaken_claim(blitz, clock, cards, overtake=settled):
    """It arrives a second before the limit, but another request ends the game first."""
    clock.advance(ms=179_000)
    arrived_at = timezone.now()
    clock.advance(ms=1005)
    overtake(blitz)
    blitz.refresh_from_db()
    assert blitz.is_finished
    verdict = submit_claim(blitz.player, blitz.uuid, cards, "in time", arrived_at)
    blitz.refresh_from_db()
    assert not any(faults for _, faults in check_games())
    assert check_bests(blitz.player_id) == []
    return verdict.outcome


def test_a_find_that_arrived_in_time_counts_though_the_game_was_ended_first(blitz, clock):
    assert overtaken_claim(blitz, clock, board_of(blitz).sets[0]) is Outcome.FIND
    assert (blitz.is_ranked, blitz.turn, blitz.time_ms, lasted(blitz)) == (True, 1, 179_000, 180)


def test_a_miss_that_arrived_in_time_counts_though_the_game_was_ended_first(blitz, clock):
    find(blitz)
    assert overtaken_claim(blitz, clock, wrong_cards(board_of(blitz))) is Outcome.MISS
    assert (blitz.is_ranked, blitz.miss_count, lasted(blitz)) == (True, 1, 179)


@pytest.mark.parametrize(
    ("outcome", "finds", "misses"),
    [(Outcome.FIND, 2, 0), (Outcome.MISS, 1, 1), (Outcome.STALE, 1, 0)],
)
def test_a_claim_that_arrived_in_time_counts_though_the_next_game_began_first(
    blitz, clock, outcome, finds, misses
):
    taken = find(blitz).cards
    board = board_of(blitz)
    cards = {Outcome.FIND: board.sets[0], Outcome.MISS: wrong_cards(board), Outcome.STALE: taken}
    judged = overtaken_claim(blitz, clock, cards[outcome], lambda game: begin(game.player, "blitz"))
    assert (judged, blitz.is_finished, blitz.turn, blitz.miss_count) == (
        outcome,
        True,
        finds,
        misses,
    )
    assert blitz.player.games.running().count() == 1
