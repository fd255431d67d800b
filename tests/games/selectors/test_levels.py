from itertools import pairwise

import numpy as np
import pytest

from games.engine import MODES
from games.selectors import levels
from games.selectors.averages import series_of
from games.selectors.levels import Level, goals, level_among, level_for, level_reached
from games.services.transitions import hold_threshold_ms
from tests.games.selectors.histories import SPRINT, sprints

CLASSIC, BLITZ = MODES["classic"], MODES["blitz"]


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_every_mode_has_ten_levels_each_harder_than_the_last(mode):
    bounds = goals(mode)
    assert all(mode.best_of(pair) == pair[1] != pair[0] for pair in pairwise(bounds))
    just_met = bounds if mode.ranks_by_finds else [bound - 1 for bound in bounds]
    assert [level_for(average, mode) for average in just_met] == list(range(2, 11))


def test_the_top_level_of_a_sprint_is_not_so_quick_that_its_games_are_held():
    assert goals(SPRINT)[-1] > 2 * SPRINT.target * hold_threshold_ms(SPRINT)


@pytest.mark.parametrize(
    ("mode", "average", "level"),
    [
        (CLASSIC, None, 0),
        (CLASSIC, 3_600_000, 1),
        (CLASSIC, 60_000, 9),
        (CLASSIC, 59_999, 10),
        (BLITZ, 4.9, 1),
        (BLITZ, 5, 2),
        (BLITZ, 75, 10),
    ],
)
def test_a_time_must_be_under_its_goal_and_finds_must_reach_it(mode, average, level):
    assert level_for(average, mode) == level


def test_a_level_is_kept_and_the_next_is_measured_from_the_current_average():
    best = [200_000.0] * 12
    assert level_among(np.array(best[1:]), CLASSIC) is None
    assert level_among(np.array([400_000] * 12 + best), CLASSIC) == Level(6, 150_000, 250_000)
    assert level_among(np.array([np.nan] * 2 + best), CLASSIC) == Level(6, 150_000, None)
    assert level_among(np.array([50_000.0] * 12), CLASSIC) == Level(10, None, None)


def test_only_the_game_that_first_earns_a_level_reaches_it(player, clock, monkeypatch):
    monkeypatch.setattr(levels, "LOOK_BACK", 14)
    # Under 60 seconds is level 7, and under 42 is level 8.
    games = sprints(player, clock, *[43] * 12, 30, 30, *[50] * 13, *[20] * 4)

    reached = {place: level for place, game in enumerate(games) if (level := level_reached(game))}

    assert reached == {11: 7, 13: 8}
    results = series_of(player.games.filter(mode=SPRINT.key), SPRINT).results
    assert level_among(results, SPRINT).number == 8


def test_a_level_earned_with_an_unfinished_game_is_announced_by_the_next(player, clock):
    *_, game = sprints(player, clock, *[43] * 11, None, 43)
    assert level_reached(game) == 7
