"""Averages of 5 and 12, as speedcubers count them. A result of None is a game not finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from games.engine import Mode

SIZES = (5, 12)


@dataclass(frozen=True)
class Average:
    size: int
    has_enough: bool
    current: float | None
    best: float | None


def trimmed_mean(results: Sequence[int | None], mode: Mode) -> float | None:
    """The mean without the best and the worst. One unfinished game is the worst; two void it."""
    finished = sorted((r for r in results if r is not None), reverse=mode.ranks_by_finds)
    if len(results) - len(finished) > 1:
        return None
    return fmean(finished[1 : len(results) - 1])


def average_of(size: int, results: Sequence[int | None], window: int, mode: Mode) -> Average:
    """`results` are newest first. The best average lies within the first `window` of them."""
    if len(results) < size:
        return Average(size, has_enough=False, current=None, best=None)
    runs = (results[start : start + size] for start in range(max(1, window - size + 1)))
    means = [trimmed_mean(run, mode) for run in runs]
    valid = [mean for mean in means if mean is not None]
    return Average(size, has_enough=True, current=means[0], best=mode.best_of(valid))
