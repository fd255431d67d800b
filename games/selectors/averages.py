"""Averages of 5 and 12, as speedcubers count them. None or NaN is a game not finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from django.db.models import BigIntegerField, Case, F, Q, When
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from games.engine import Mode
from games.models import Game, GameQuerySet

SIZES = (5, 12)
# How many attempts are searched for finished games.
LOOK_BACK = 100
_NOT_FINISHED = -1


class Attempt(NamedTuple):
    """The few columns of a game that an average needs."""

    practice: bool
    turn: int
    time_ms: int | None

    def result(self, mode: Mode) -> int | None:
        if self.practice or self.time_ms is None or not self.turn:
            return None
        return mode.measure(self.turn, self.time_ms)


ATTEMPTS = Game.objects.attempts().order_by("-ended_at", "-pk").values_list(*Attempt._fields)


def latest_attempts(which: Q) -> list[Attempt]:
    """Newest first."""
    return [Attempt(*row) for row in ATTEMPTS.filter(which)[:LOOK_BACK]]


class Series(NamedTuple):
    """Attempts, newest first. Only two numbers of each, as there can be tens of thousands."""

    keys: NDArray[np.int64]
    results: NDArray[np.float64]


def series_of(games: GameQuerySet, mode: Mode, count: int | None = None) -> Series:
    """The latest `count` attempts, or all. The database works out each `Attempt.result`."""
    is_finished = Q(practice=False, time_ms__isnull=False, turn__gt=0)
    measure = F("turn" if mode.ranks_by_finds else "time_ms")
    result = Case(When(is_finished, measure), default=_NOT_FINISHED, output_field=BigIntegerField())
    rows = games.attempts().order_by("-ended_at", "-pk").values_list("pk", result)[:count]
    keys, results = np.fromiter(chain.from_iterable(rows), dtype=int).reshape(-1, 2).T
    return Series(keys, np.where(results == _NOT_FINISHED, np.nan, results))


@dataclass(frozen=True)
class Average:
    size: int
    current: float | None
    best: float | None
    best_start: int
    """How many games have been played since the best average's last."""


def trimmed_means(results: ArrayLike, size: int, mode: Mode) -> NDArray[np.float64]:
    """Of each run of `size` results. Where there is no result, or no mean, there is NaN."""
    # With the better result always the lower, a game not finished sorts last, as the worst.
    sign = -1 if mode.ranks_by_finds else 1
    runs = np.sort(sliding_window_view(sign * np.asarray(results, dtype=float), size))
    means: NDArray[np.float64] = np.abs(runs[:, 1:-1].mean(axis=1))
    return means


def _unless_nan(mean: float) -> float | None:
    return None if np.isnan(mean) else float(mean)


def trimmed_mean(results: Sequence[int | None], mode: Mode) -> float | None:
    """The mean without the best and the worst. One unfinished is the worst; two leave none."""
    return _unless_nan(trimmed_means(np.array(results, dtype=float), len(results), mode)[0])


def average_of(size: int, results: NDArray[np.float64], window: int, mode: Mode) -> Average:
    """`results` are newest first. The best average lies within the first `window` of them."""
    if len(results) < size:
        return Average(size, current=None, best=None, best_start=0)
    means = trimmed_means(results[: max(size, window)], size, mode)
    start = 0 if np.isnan(means).all() else place_of_best(means, mode)
    current, best = _unless_nan(means[0]), _unless_nan(means[start])
    return Average(size, current, best, best_start=start)


def place_of_best(results: NDArray[np.float64], mode: Mode) -> int:
    """The first of the best. There must be one that is not NaN."""
    return int(np.nanargmax(results) if mode.ranks_by_finds else np.nanargmin(results))


class FinishedAverage(NamedTuple):
    """An average that steps over the games that were not finished."""

    games: int
    mean: float | None
    restarts: int
    """The games that were restarted or given up along the way."""

    span: int
    """How many attempts it reaches back over."""


def finished_average(size: int, attempts: Sequence[Attempt], mode: Mode) -> FinishedAverage | None:
    """Of the latest `size` finished games. None with too few, or if none needs stepping over."""
    if all(attempt.result(mode) is not None for attempt in attempts[:size]):
        return None
    results: list[int] = []
    restarts = 0
    for span, attempt in enumerate(attempts[:LOOK_BACK], 1):
        if (result := attempt.result(mode)) is not None:
            results.append(result)
        restarts += attempt.time_ms is None
        if len(results) == size:
            return FinishedAverage(size, trimmed_mean(results, mode), restarts, span)
    return None


class Averages(NamedTuple):
    strict: Average
    finished: FinishedAverage | None


def averages_of(attempts: Sequence[Attempt], mode: Mode) -> list[Averages]:
    """A pair for each size, from the latest `attempts`, newest first."""
    results = np.array([attempt.result(mode) for attempt in attempts], dtype=float)
    return [
        Averages(average_of(size, results, 0, mode), finished_average(size, attempts, mode))
        for size in SIZES
    ]
