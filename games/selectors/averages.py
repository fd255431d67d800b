"""Averages of 5 and 12, as speedcubers count them. A result of None is a game not finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from games.engine import Mode
from games.models import GameQuerySet

SIZES = (5, 12)
# How many attempts are searched for finished games.
LOOK_BACK = 100


class Attempt(NamedTuple):
    """The few columns that the figures need, since a history can run to thousands of games."""

    pk: int
    uuid: UUID
    practice: bool
    turn: int
    miss_count: int
    time_ms: int | None
    last_find_ms: int
    last_move_ms: int
    ended_at: datetime

    def result(self, mode: Mode) -> int | None:
        if self.practice or self.time_ms is None or not self.turn:
            return None
        return mode.measure(self.turn, self.time_ms)


def latest_attempts(games: GameQuerySet, count: int | None) -> list[Attempt]:
    """Newest first."""
    rows = games.attempts().order_by("-ended_at", "-pk").values_list(*Attempt._fields)
    return [Attempt(*row) for row in rows[:count]]


@dataclass(frozen=True)
class Average:
    size: int
    has_enough: bool
    current: float | None
    best: float | None
    best_start: int
    """How many games have been played since the best average's last."""


def trimmed_mean(results: Sequence[int | None], mode: Mode) -> float | None:
    """The mean without the best and the worst. One unfinished game is the worst; two void it."""
    finished = sorted((r for r in results if r is not None), reverse=mode.ranks_by_finds)
    if len(results) - len(finished) > 1:
        return None
    return fmean(finished[1 : len(results) - 1])


def average_of(size: int, results: Sequence[int | None], window: int, mode: Mode) -> Average:
    """`results` are newest first. The best average lies within the first `window` of them."""
    if len(results) < size:
        return Average(size, has_enough=False, current=None, best=None, best_start=0)
    runs = (results[start : start + size] for start in range(max(1, window - size + 1)))
    means = [trimmed_mean(run, mode) for run in runs]
    best = mode.best_of([mean for mean in means if mean is not None])
    return Average(size, has_enough=True, current=means[0], best=best, best_start=means.index(best))


class FinishedAverage(NamedTuple):
    """An average that steps over the games that were not finished."""

    games: int
    mean: float | None
    restarts: int
    """The games that were restarted or given up along the way."""

    span: int
    """How many attempts it reaches back over."""


def finished_average(size: int, attempts: Sequence[Attempt], mode: Mode) -> FinishedAverage | None:
    """Of the latest `size` finished games. None if it would only repeat the strict average."""
    if all(attempt.result(mode) is not None for attempt in attempts[:size]):
        return None
    results: list[int] = []
    restarts = 0
    searched = attempts[:LOOK_BACK]
    for span, attempt in enumerate(searched, 1):
        if (result := attempt.result(mode)) is not None:
            results.append(result)
        restarts += attempt.time_ms is None
        if len(results) == size:
            return FinishedAverage(size, trimmed_mean(results, mode), restarts, span)
    mean = fmean(results) if results else None
    return FinishedAverage(len(results), mean, restarts, len(searched))


class Averages(NamedTuple):
    strict: Average
    finished: FinishedAverage | None


def averages_of(attempts: Sequence[Attempt], window: int, mode: Mode) -> list[Averages]:
    """A pair for each size. `attempts` are newest first."""
    results = [attempt.result(mode) for attempt in attempts]
    return [
        Averages(average_of(size, results, window, mode), finished_average(size, attempts, mode))
        for size in SIZES
    ]
