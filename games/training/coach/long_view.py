"""How a player searched in each stretch of their history, and which changes are more than luck."""

from math import hypot
from statistics import fmean
from typing import NamedTuple

import numpy as np

from .race import Estimate
from .searches import DIFFERS, Searches
from .topics import mean_of, overruns, ratio_of

DIFFERING = (1, 2, 3, 4)
_FEWEST_FOR_A_MEDIAN = 5
# Six figures are tested.
_CLEAR_ERRORS = 3.5


class Figure(NamedTuple):
    value: float
    evidence: Estimate
    """What a change is judged by."""


def has_changed(figures: list[Figure]) -> bool:
    """Whether from the first to the last, by more than luck.

    One stretch has few games, so the first third of them is weighed against the last third.
    """
    third = max(1, len(figures) // 3)
    early, late = _pooled(figures[:third]), _pooled(figures[-third:])
    rise = late.value - early.value
    is_same_way = rise * (figures[-1].value - figures[0].value) > 0
    return is_same_way and abs(rise) > _CLEAR_ERRORS * hypot(early.error, late.error)


def _pooled(figures: list[Figure]) -> Estimate:
    values, errors = (
        [one.evidence.value for one in figures],
        [one.evidence.error for one in figures],
    )
    return Estimate(fmean(values), hypot(*errors) / len(errors))


def typical_ms(searches: Searches) -> Figure:
    """The median find. It is judged by the mean logarithm, which one interruption hardly moves."""
    return Figure(float(np.median(searches.ms)), mean_of(searches, np.log(searches.ms)))


def typical_ms_when(differing: int, searches: Searches) -> Figure | None:
    """For the sets in which that many features differ, if there are enough."""
    chosen = searches[DIFFERS[searches.taken].sum(axis=1) == differing]
    return typical_ms(chosen) if len(chosen) >= _FEWEST_FOR_A_MEDIAN else None


def long_percent(searches: Searches) -> Figure:
    """Of the time, that which went on long searches. An interruption is not one."""
    over_ms, counted_ms = overruns(searches)
    share = ratio_of(searches, np.where(over_ms > 0, counted_ms, 0), counted_ms)
    return Figure(100 * share.value, share)
