import pytest

from games.engine import get_mode
from games.selectors.averages import Average, average_of, trimmed_mean

CLASSIC, BLITZ = get_mode("classic"), get_mode("blitz")


@pytest.mark.parametrize(
    ("results", "mode", "mean"),
    [
        ([10, 90, 20, 30, 40], CLASSIC, 30),
        ([10, 10, 10, 40, 40], CLASSIC, 20),
        ([10, None, 20, 30, 70], CLASSIC, 40),
        ([10, None, 20, 30, 70], BLITZ, 20),
        ([0, None, 0, 3, 9], BLITZ, 1),
        ([10, None, 20, None, 70], CLASSIC, None),
        ([*range(1, 12), 500], CLASSIC, 6.5),
        ([*range(1, 12), None], CLASSIC, 6.5),
        ([*range(1, 11), None, None], CLASSIC, None),
    ],
)
def test_the_best_and_worst_are_dropped_and_an_unfinished_game_is_the_worst(results, mode, mean):
    assert trimmed_mean(results, mode) == mean


def test_four_games_make_no_average_of_five():
    assert average_of(5, [1, 2, 3, 4], 4, CLASSIC) == Average(5, None, None, 0)


@pytest.mark.parametrize(
    ("mode", "window", "best", "start"),
    [(CLASSIC, 7, 30, 2), (CLASSIC, 6, 40, 1), (BLITZ, 7, 50, 0)],
)
def test_the_best_average_is_of_games_in_a_row_within_the_window(mode, window, best, start):
    assert average_of(5, [70, 60, 50, 40, 30, 20, 10], window, mode) == Average(5, 50, best, start)


def test_two_unfinished_games_leave_no_current_average_but_the_earlier_best():
    results = [None, None, 10, 20, 30, 40, 50]
    assert average_of(5, results, 7, CLASSIC) == Average(5, None, 30, 1)
