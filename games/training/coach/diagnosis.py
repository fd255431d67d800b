"""What slows one player now, and how hard one game's boards were for them.

Every cost is in milliseconds for each find.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.engine import Feature

from .race import Race, fit
from .searches import DIFFERS, Searches

FEWEST_FINDS = 180
RECENT_FINDS = 1250
# Four features are tested, and a keen player looks after every game.
_ERRORS_TO_NAME = 3.5
# A long history can prove a gap too slight to be worth training.
_LEAST_GAP = 0.25
_ERRORS_IN_A_RANGE = 1.96

# In a race, one search in twenty takes three times as long as its board usually would.
_SLOW_TIMES = 3


class Cost(NamedTuple):
    """It is negative for a strength. The true cost lies in its range 19 times in 20."""

    ms: float
    low_ms: float
    high_ms: float


@dataclass(frozen=True)
class Diagnosis:
    race: Race
    weakness: Feature | None
    costs: dict[Feature, Cost]
    little_in_common_ms: float
    """What the player would save if they saw every set as readily as those with most in common."""

    stalls_ms: float
    """The time for which searches went on after they became stalls. No other cost includes it."""


def cost_of(feature: Feature, race: Race) -> Cost:
    """The time that the player would save if the feature matched their other three."""
    gap = race.gap(feature)
    gaps = (gap.value, gap.plus(-_ERRORS_IN_A_RANGE), gap.plus(_ERRORS_IN_A_RANGE))
    return Cost(*(race.saving_ms(np.exp(DIFFERS[:, feature] * one)) for one in gaps))


def diagnose(searches: Searches) -> Diagnosis | None:
    """None if there are too few searches to go on."""
    if len(searches) < FEWEST_FINDS:
        return None
    recent = searches[-RECENT_FINDS:]
    race = fit(recent)
    worst = max(Feature, key=lambda feature: race.gap(feature).value)
    gap = race.gap(worst)
    is_clear = gap.plus(-_ERRORS_TO_NAME) > 0 and gap.value >= _LEAST_GAP
    # As if each further feature that differs made a set no harder to see.
    further = DIFFERS.sum(axis=1) - 1
    return Diagnosis(
        race=race,
        weakness=worst if is_clear else None,
        costs={feature: cost_of(feature, race) for feature in Feature},
        little_in_common_ms=race.saving_ms(np.exp(-race.log_weights.mean() * further)),
        stalls_ms=float(np.mean(np.maximum(recent.ms - race.pressing_ms - race.looking_ms, 0))),
    )


class Luck(NamedTuple):
    extra_ms: float
    """How much longer these boards would usually take the player than as many average ones."""

    extra_share: float
    usual_ms: list[float]
    """What each board would usually take them."""

    slow: list[int]
    """The places of the searches that were slow for their board."""


def luck_of(game: Searches, race: Race) -> Luck:
    usual_ms = race.pressing_ms + race.usual_looking_ms(game)
    average_ms = race.pressing_ms + np.mean(race.usual_looking_ms(race.searches))
    extra_ms = float(np.sum(usual_ms - average_ms))
    share = extra_ms / float(average_ms * max(1, len(game)))
    slow = np.flatnonzero(game.ms > _SLOW_TIMES * usual_ms)
    return Luck(extra_ms, share, usual_ms.tolist(), slow.tolist())
