"""Levels: fixed bands of a player's best average of 12. They are chosen, not measured."""

from typing import NamedTuple

import numpy as np
from django.db.models import BigIntegerField, CharField, DateTimeField
from numpy.typing import NDArray

from config.common.claim_sql import Given, Prepared
from games.engine import Mode
from games.models import Game

from .averages import ATTEMPTS, LOOK_BACK, Attempt, average_of, series_of, trimmed_means

GAMES = 12
# Any average earns level 1. These earn the levels from 2 up.
_CLASSIC_GOALS_S = (900, 600, 420, 300, 210, 150, 105, 80, 60)
TOP_LEVEL = len(_CLASSIC_GOALS_S) + 1
_CLASSIC_FINDS = 25

# The last claim of every ranked game reads these.
_TWO_LATEST_RUNS = Prepared(
    ATTEMPTS.filter(
        player=Given("player", BigIntegerField()),
        mode=Given("mode", CharField()),
        ended_at__lte=Given("ended", DateTimeField()),
    )[: GAMES + 1]
)


def goals(mode: Mode) -> list[int]:
    """For each level from 2 up: the time to get under, or the finds to reach."""
    if mode.ranks_by_finds and mode.time_limit_ms:
        finds = _CLASSIC_FINDS * mode.time_limit_ms / 1000
        return [round(finds / seconds) for seconds in _CLASSIC_GOALS_S]
    return [1000 * round(mode.length * seconds) for seconds in _CLASSIC_GOALS_S]


def level_for(average: float | None, mode: Mode) -> int:
    """No average is level 0."""
    if average is None or np.isnan(average):
        return 0
    met = (average >= goal if mode.ranks_by_finds else average < goal for goal in goals(mode))
    return 1 + sum(met)


class Level(NamedTuple):
    number: int
    goal: int | None
    """The average that earns the next level, unless this is the top."""

    gap: float | None
    """How far the current average is from that goal, if there are both."""


def level_among(results: NDArray[np.float64], mode: Mode) -> Level | None:
    """From a whole history, newest first. There is none before the first average of 12."""
    average = average_of(GAMES, results, len(results), mode)
    if not (number := level_for(average.best, mode)):
        return None
    if number == TOP_LEVEL:
        return Level(number, None, None)
    goal = goals(mode)[number - 1]
    return Level(number, goal, None if average.current is None else abs(average.current - goal))


def level_reached(game: Game) -> int | None:
    """The level that this ranked game was the first to earn, if any."""
    mode = game.rules
    rows = _TWO_LATEST_RUNS.rows(player=game.player_id, mode=game.mode, ended=game.ended_at)
    # The latest games nearly always show that a level is not new, which spares reading them all.
    if not _new_level(np.array([Attempt(*row).result(mode) for row in rows], dtype=float), mode):
        return None
    so_far = Game.objects.filter(player=game.player_id, mode=game.mode, ended_at__lte=game.ended_at)
    if not _new_level(series_of(so_far, mode, LOOK_BACK).results, mode):
        return None
    return _new_level(series_of(so_far, mode).results, mode)


def _new_level(results: NDArray[np.float64], mode: Mode) -> int | None:
    """That of the first average among these results, if it is above that of all the others."""
    if len(results) < GAMES:
        return None
    means = trimmed_means(results, GAMES, mode)
    # A game that was not finished announces nothing, so it leaves its level to the next.
    earlier = means[1:][~np.isnan(means[1:] + results[1 : len(means)])]
    level = level_for(float(means[0]), mode)
    return level if level > level_for(mode.best_of(earlier.tolist()), mode) else None
