from datetime import date

import pytest

from games.engine import get_mode
from games.models import Game
from games.selectors.stats import activity, personal_stats
from games.services import moderation, verification
from games.services.guests import adopt_guest
from games.services.lifecycle import settle_overdue
from tests.factories import UserFactory
from tests.games.selectors.histories import (
    SPRINT,
    blitz,
    one_find_in,
    practice,
    simulated,
    sprints,
)
from tests.games.services.support import hint
from tests.playing import abandon, begin, find, finish, miss, play


def values(stats):
    return stats.results.tolist()


def test_a_find_whose_board_is_lost_stays_out_of_the_find_times(player, clock):
    (game,) = sprints(player, clock, 20)
    game.boards.filter(turn=3).delete()
    verification.rebuild(player.pk)
    assert len(personal_stats(player, SPRINT, None).timed_finds) == 9


def test_the_figures_of_a_small_history(player, clock):
    sprints(player, clock, 20, 50, None)
    game = begin(player, SPRINT.key)
    miss(game)
    miss(game)
    finish(game, clock, 2000)

    stats = personal_stats(player, SPRINT, None)

    assert values(stats) == [20_000, 50_000, 26_000]
    assert (stats.best, stats.mean, stats.median) == (20_000, 32_000, 26_000)
    assert stats.unfinished == 1
    assert stats.accuracy == pytest.approx(100 * 31 / 33)
    assert stats.played_ms == 91_000
    assert stats.find_ms == pytest.approx(91_000 / 31)
    assert sorted(stats.timed_finds.finds.ms) == [2000] * 20 + [5000] * 10


def test_blitz_is_measured_in_finds_and_more_is_better(player, clock):
    for finds in (2, 9, 0, 1, 4, 3):
        blitz(player, clock, finds)

    stats = personal_stats(player, get_mode("blitz"), None)

    assert values(stats) == [2, 9, 1, 4, 3]
    assert (stats.best, stats.mean, stats.median) == (9, 3.8, 3)
    assert stats.averages[0].strict.current == 3
    assert (stats.played_ms, stats.find_ms) == (5 * 180_000, 1000)


def test_other_players_other_modes_and_running_games_are_left_out(player, clock):
    sprints(UserFactory(), clock, 10)
    play(player, clock, "junior")
    sprints(player, clock, 30)
    miss(begin(player, SPRINT.key))

    stats = personal_stats(player, SPRINT, None)

    assert (values(stats), stats.unfinished, stats.accuracy) == ([30_000], 0, 100)


def test_a_game_given_up_counts_only_once_it_has_a_claim(player, clock):
    abandon(begin(player, SPRINT.key))
    assert personal_stats(player, SPRINT, None).unfinished == 0

    game = begin(player, SPRINT.key)
    miss(game)
    abandon(game)
    stats = personal_stats(player, SPRINT, None)
    assert (stats.unfinished, stats.accuracy, stats.best, stats.find_ms) == (1, 0, None, None)


def test_a_game_that_turns_practice_after_a_claim_is_the_worst_of_an_average(player, clock):
    sprints(player, clock, 10, 20, 30, 70)
    practice(player, clock)
    assert personal_stats(player, SPRINT, None).averages[0].strict.current is None

    practice(player, clock, after_a_find=True)
    stats = personal_stats(player, SPRINT, None)
    assert stats.averages[0].strict.current == 40_000
    assert (stats.turned_practice, stats.unfinished, stats.mean) == (1, 0, 32_500)

    sprints(player, clock, None)
    stats = personal_stats(player, SPRINT, None)
    assert (stats.averages[0].strict.current, stats.best_averages[0].best) == (None, 40_000)


def test_a_window_holds_the_latest_games_and_knows_the_best_before_them(player, clock):
    sprints(player, clock, 10, 11, *range(21, 30), None)

    last_ten, every = (personal_stats(player, SPRINT, last) for last in (10, None))

    assert values(last_ten) == list(range(21_000, 30_000, 1000))
    assert (last_ten.best, last_ten.earlier_best.time_ms) == (21_000, 10_000)
    assert (every.best, every.earlier_best) == (10_000, None)
    assert (last_ten.best_averages[0].best, every.best_averages[0].best) == (23_000, 18_000)
    assert last_ten.averages[1].strict.current == every.averages[1].strict.current == 23_600
    assert (len(last_ten.timed_finds), len(every.timed_finds)) == (90, 110)


def test_held_and_void_games_count_only_once_approved_or_restored(player, clock):
    admin = UserFactory(admin=True)
    _, voided, _ = sprints(player, clock, 5, 20, 30)
    moderation.void(Game.objects.filter(pk=voided.pk), admin, "A script")

    stats = personal_stats(player, SPRINT, None)
    assert (values(stats), stats.unfinished, len(stats.timed_finds)) == ([30_000], 0, 10)
    assert activity(player, SPRINT).held == 1

    moderation.approve(Game.objects.all(), admin, "Watched")
    moderation.restore(Game.objects.all(), admin, "A mistake")
    assert values(personal_stats(player, SPRINT, None)) == [5000, 20_000, 30_000]
    assert activity(player, SPRINT).held == 0


def test_figures_from_single_finds_use_the_last_500_games(player, clock):
    simulated(player, 560)
    ranked = list(player.games.ranked().order_by("-ended_at"))

    stats = personal_stats(player, SPRINT, None)

    assert len(stats.results) == len(ranked) > 500
    assert stats.finds_are_capped
    assert len(stats.timed_finds) == 5000
    assert sum(stats.timed_finds.finds.ms) == sum(game.last_find_ms for game in ranked[:500])
    assert not personal_stats(player, SPRINT, 100).finds_are_capped


def test_a_streak_counts_days_with_a_finished_game_and_outlives_one_night(player, clock):
    sprints(player, clock, 10)
    clock.advance(days=1)
    sprints(player, clock, None)
    clock.advance(days=1)
    sprints(player, clock, 10, 10)
    clock.advance(days=1)
    practice(player, clock)

    assert activity(player, SPRINT).games_by_day == {
        date(2026, 3, 14): 1,
        date(2026, 3, 13): 2,
        date(2026, 3, 11): 1,
    }
    streaks = []
    for _ in range(3):
        streaks.append(activity(player, SPRINT).streak)
        clock.advance(days=1)
    assert streaks == [2, 2, 0]


def test_the_fastest_find_is_of_the_same_games_as_the_time_per_find(player, clock):
    sprints(player, clock, 8)
    stopped, _ = sprints(player, clock, None, 30)
    aided = begin(player, SPRINT.key)
    find(aided)
    hint(aided)
    finish(aided, clock)

    assert personal_stats(player, SPRINT, 2).fastest.find_ms == 3000
    assert personal_stats(player, SPRINT, 3).fastest == (1000, stopped.uuid, 0)
    assert personal_stats(player, SPRINT, None).fastest.find_ms == 800


def restart(game):
    begin(game.player, game.mode)


def lose_to_a_guests_game(game):
    guest = UserFactory(guest=True)
    find(begin(guest, game.mode))
    adopt_guest(guest, game.player)


@pytest.mark.parametrize("leave", [abandon, restart, lose_to_a_guests_game])
@pytest.mark.parametrize(("seconds", "played_ms"), [(15, 16_000), (600, 601_000), (601, 1000)])
def test_time_played_runs_until_a_game_is_left_unless_its_player_was_away(
    player, clock, leave, seconds, played_ms
):
    game = one_find_in(player, clock)
    clock.advance(seconds=seconds)
    leave(game)

    stats = personal_stats(player, SPRINT, None)

    assert (stats.played_ms, stats.find_ms) == (played_ms, 1000)


def test_a_game_that_was_forgotten_adds_no_day_to_time_played(player, clock):
    one_find_in(player, clock)
    clock.advance(days=2)
    settle_overdue()
    assert personal_stats(player, SPRINT, None).played_ms == 1000
