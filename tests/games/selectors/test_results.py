from games.selectors.results import compare, timed_finds
from tests.factories import UserFactory
from tests.games.selectors.histories import blitz, practice, sprints
from tests.playing import begin, board_of, find


def test_finds_come_in_order_with_their_times(player, clock):
    game, expected = begin(player), []
    for find_ms in (2000, 3000, 1000):
        expected.append((board_of(game).sets[0], find_ms))
        clock.advance(ms=find_ms)
        find(game)
    assert timed_finds(game) == expected


def test_a_first_result_is_a_best_with_nothing_to_compare(player, clock):
    sprints(UserFactory(), clock, 10)
    practice(player, clock)
    *_, game = sprints(player, clock, None, 5, 30)

    comparison = compare(game)

    assert comparison.is_best
    assert (comparison.previous_best, comparison.recent_mean) == (None, None)


def test_a_result_is_a_best_only_if_it_beat_every_earlier_one(player, clock):
    games = sprints(player, clock, 30, 40, 30, 20)
    assert [compare(game).is_best for game in games] == [True, False, False, True]
    assert compare(games[-1]).previous_best == games[0]


def test_recent_form_is_the_mean_of_the_ten_results_before(player, clock):
    *_, game = sprints(player, clock, 90, *[20, 30] * 5, 28)

    comparison = compare(game)

    assert (comparison.recent_count, comparison.recent_mean) == (10, 25_000)
    assert (comparison.is_better, comparison.gap) == (False, 3000)


def test_in_blitz_more_finds_are_better_and_an_earlier_last_find_breaks_a_tie(player, clock):
    blitz(player, clock, 1)
    more, sooner = blitz(player, clock, 4, 2000), blitz(player, clock, 4, 1000)

    assert (compare(more).is_better, compare(more).gap) == (True, 3)
    assert compare(sooner).is_best
