import numpy as np
import pytest

from games.engine import MODES
from games.selectors.progress import Direction, direction_of

CLASSIC, BLITZ = MODES["classic"], MODES["blitz"]


def share_called_a_trend(games, speed_up, mode=CLASSIC):
    random = np.random.default_rng(1)
    histories = 100_000 * random.lognormal(0, 0.25, (1000, games))
    histories[:, :12] /= speed_up
    histories[random.random(histories.shape) < 0.05] = np.nan
    return np.mean([bool((one := direction_of(row, mode)) and one.gain) for row in histories])


@pytest.mark.parametrize("games", [10, 40])
def test_noise_is_seldom_called_a_trend(games):
    assert share_called_a_trend(games, speed_up=1) < 0.06


def test_a_real_gain_is_usually_told():
    assert share_called_a_trend(40, speed_up=1.5) > 0.8


def test_more_finds_are_a_gain_and_more_time_is_a_loss():
    results = np.array([30.0] * 12 + [20] * 12)
    assert direction_of(results, BLITZ) == Direction(12, 20, 10)
    assert direction_of(results, CLASSIC) == Direction(12, 20, -10)


def test_someone_who_often_restarts_is_judged_by_the_games_that_they_finish():
    results = np.array([np.nan, np.nan, 20] * 5 + [np.nan, np.nan, 30] * 5)
    assert direction_of(results, CLASSIC) == Direction(5, 30, 10)
