"""What the coach can advise on. Each topic has a gap and a cost.

A gap says how far the player is from where they could be. It has no unit of time, so getting faster
at everything leaves it alone. A cost is the time that training could save, for each find.
"""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

import numpy as np

from games.engine import MISS_PENALTY_MS, Feature
from games.engine.searches import LONG_TIMES

from .race import Estimate, Race
from .searches import DIFFERS, Floats, Searches, game_medians, game_starts

# Nobody sees all sets alike, or is never held up. The one real player whose figures we have about
# halved their liking for similar sets, so half of either is taken to be within reach.
_WITHIN_REACH = 0.5
_ERRORS_IN_A_RANGE = 1.96
# No search counts as more than this many times its game's median. One that took longer still, and
# over two minutes, was probably an interruption.
_MOST_TIMES = 15
_AWAY_MS = 120_000
_FURTHER_DIFFERENCES = DIFFERS.sum(axis=1) - 1


class Habit(StrEnum):
    UNLIKE = "unlike"
    """Being slow to see sets with little in common."""

    LONG = "long"
    MISSES = "misses"


Topic: TypeAlias = Feature | Habit
TOPICS: tuple[Topic, ...] = (*Feature, *Habit)


class Cost(NamedTuple):
    """It is never negative. The true cost lies in its range about 19 times in 20."""

    ms: float
    low_ms: float
    high_ms: float


def gap_of(topic: Topic, race: Race) -> Estimate:
    match topic:
        case Habit.UNLIKE:
            return race.steepness()
        case Habit.LONG:
            # Presses are left out, since they take a larger share of a player who looks faster.
            overrun_ms, counted_ms = overruns(race.searches, less_ms=race.pressing_ms)
            return ratio_of(race.searches, overrun_ms, counted_ms)
        case Habit.MISSES:
            return mean_of(race.searches, race.searches.misses)
        case _:
            return race.gap(topic)


def cost_of(topic: Topic, race: Race) -> Cost:
    match topic:
        case Habit.UNLIKE:
            return _saving(race, race.steepness(), _WITHIN_REACH * _FURTHER_DIFFERENCES)
        case Habit.LONG:
            overrun_ms, _ = overruns(race.searches)
            return Cost(*_with_range(mean_of(race.searches, _WITHIN_REACH * overrun_ms)))
        case Habit.MISSES:
            return Cost(
                *_with_range(mean_of(race.searches, MISS_PENALTY_MS * race.searches.misses))
            )
        case _:
            return _saving(race, race.gap(topic), DIFFERS[:, topic])


def _with_range(estimate: Estimate) -> list[float]:
    return [max(0, estimate.plus(one)) for one in (0, -_ERRORS_IN_A_RANGE, _ERRORS_IN_A_RANGE)]


def _saving(race: Race, gap: Estimate, times: Floats) -> Cost:
    """If each kind of set's log rate rose by `times` the gap."""
    return Cost(*(race.saving_ms(np.exp(times * one)) for one in _with_range(gap)))


def overruns(searches: Searches, less_ms: float = 0) -> tuple[Floats, Floats]:
    """How much longer than its game's median each long search took, and what each search counts as.

    `less_ms` is taken off every search first.
    """
    ms = np.maximum(searches.ms - less_ms, 1)
    medians = game_medians(searches.game, ms)
    is_away = searches.ms > np.maximum(_AWAY_MS, _MOST_TIMES * medians)
    counted_ms = np.where(is_away, medians, np.minimum(ms, _MOST_TIMES * medians))
    return np.where(counted_ms > LONG_TIMES * medians, counted_ms - medians, 0), counted_ms


def mean_of(searches: Searches, values: Floats) -> Estimate:
    return ratio_of(searches, values, np.ones(len(values)))


def ratio_of(searches: Searches, parts: Floats, wholes: Floats) -> Estimate:
    """Of the two sums. One game's searches rise and fall together, so the error is by game."""
    ratio = parts.sum() / wholes.sum()
    strayed = np.add.reduceat(parts - ratio * wholes, game_starts(searches.game))
    # A few games understate their own spread, as Student's t allows for. Three say nothing of it.
    games = len(strayed)
    error = np.sqrt(strayed @ strayed * games / (games - 3)) / wholes.sum() if games > 3 else ratio
    return Estimate(float(ratio), float(error))
