"""How a player searched in each stretch of their history, and whether their pace has changed."""

from typing import NamedTuple

import numpy as np

from .searches import DIFFERS, Floats, Searches
from .topics import overruns

DIFFERING = (1, 2, 3, 4)
_FEWEST_FOR_A_MEDIAN = 5
_CLEAR_ERRORS = 3


class Figures(NamedTuple):
    typical_ms: float
    by_differing_ms: list[float | None]
    """The median find for sets in which one to four features differ, if there are enough."""

    long_share: float
    """Of the time, that which went on long searches. An interruption is not one."""


def figures_of(searches: Searches) -> Figures:
    differing = DIFFERS[searches.taken].sum(axis=1)
    times = [searches.ms[differing == count] for count in DIFFERING]
    over_ms, counted_ms = overruns(searches)
    return Figures(
        typical_ms=float(np.median(searches.ms)),
        by_differing_ms=[
            float(np.median(ms)) if len(ms) >= _FEWEST_FOR_A_MEDIAN else None for ms in times
        ],
        long_share=float(counted_ms[over_ms > 0].sum() / counted_ms.sum()),
    )


def pace_differs(first: Searches, last: Searches) -> bool:
    """Whether by more than luck. Whole games are compared, as a good day speeds all its finds."""
    early, late = _paces(first), _paces(last)
    if min(len(early), len(late)) < _FEWEST_FOR_A_MEDIAN:
        return False
    error = np.sqrt(early.var(ddof=1) / len(early) + late.var(ddof=1) / len(late))
    return bool(abs(early.mean() - late.mean()) > _CLEAR_ERRORS * error)


def _paces(searches: Searches) -> Floats:
    """The mean logarithm of each game's find times, which one interruption hardly moves."""
    _, game = np.unique(searches.game, return_inverse=True)
    return np.bincount(game, np.log(searches.ms)) / np.bincount(game)
