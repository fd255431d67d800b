"""Which way a player is going, and each new best on the way."""

from datetime import date
from math import sqrt
from typing import NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from games import days
from games.engine import Mode
from games.models import Game

from .averages import LOOK_BACK, SIZES, Series, trimmed_means


class Direction(NamedTuple):
    """The current average, against that of the games before it."""

    size: int
    before: float | None
    gain: float
    """In the mode's unit, and negative if worse. It is 0 where chance could explain it."""


class _Run(NamedTuple):
    results: NDArray[np.float64]
    average: float
    span: int
    """How many attempts it reaches back over."""


def direction_of(results: NDArray[np.float64], mode: Mode) -> Direction | None:
    """From results, newest first. It uses the longer average once there are games for two."""
    short, long = SIZES
    size = long if np.count_nonzero(~np.isnan(results[:LOOK_BACK])) >= 2 * long else short
    if not (now := _latest_run(results, size, mode)):
        return None
    if not (before := _latest_run(results[now.span :], size, mode)):
        return Direction(size, None, 0)
    sign = 1 if mode.ranks_by_finds else -1
    gain = sign * (now.average - before.average)
    is_clear = np.sign(gain) * _lead(sign * now.results, sign * before.results) > 2
    return Direction(size, before.average, gain if is_clear else 0)


def _latest_run(results: NDArray[np.float64], size: int, mode: Mode) -> _Run | None:
    """The latest attempts or, if they have no average, the latest finished games."""
    finished = np.flatnonzero(~np.isnan(results[:LOOK_BACK]))
    for places in (np.arange(min(size, len(results))), finished[:size]):
        if len(places) == size:
            (average,) = trimmed_means(results[places], size, mode)
            if not np.isnan(average):
                return _Run(results[places], float(average), int(places[-1]) + 1)
    return None


def _lead(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> float:
    """How far ours are the higher, in standard errors of the Mann-Whitney test.

    Chance alone passes 2, either way, about one time in twenty. It compares finished games.
    """
    ours, theirs = ours[~np.isnan(ours)], theirs[~np.isnan(theirs)]
    wins_less_losses = float(np.sign(ours[:, None] - theirs).sum())
    return wins_less_losses / sqrt(len(ours) * len(theirs) * (len(ours) + len(theirs) + 1) / 3)


class Record(NamedTuple):
    """A game that beat every ranked game before it."""

    game: UUID
    day: date
    finds: int
    time_ms: int
    place: int
    """How many attempts have been made since."""


def records_of(series: Series, mode: Mode) -> list[Record]:
    """Oldest first."""
    better = np.fmax if mode.ranks_by_finds else np.fmin
    best_so_far = better.accumulate(series.results[::-1])[::-1]
    # A game that equals the best is read too, as the time of its last find may break the tie.
    places = {int(series.keys[at]): int(at) for at in np.flatnonzero(series.results == best_so_far)}
    games = Game.objects.filter(pk__in=places).order_by("ended_at", "pk")
    records: list[Record] = []
    best = np.inf
    for key, game, at, finds, time_ms in games.values_list(
        "pk", "uuid", "ended_at", "turn", "time_ms"
    ):
        if at and time_ms is not None and (score := mode.score(finds, time_ms)) < best:
            records.append(Record(game, days.day_of(at), finds, time_ms, places[key]))
            best = score
    return records
