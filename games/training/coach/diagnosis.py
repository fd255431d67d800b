"""What slows one player now, and how hard one game's boards were for them.

Every cost is in milliseconds for each find.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from games.engine import Feature

from .race import Race, fit
from .searches import Searches
from .topics import TOPICS, Cost, Habit, Topic, cost_of

FEWEST_FINDS = 180
RECENT_FINDS = 1250
# Four features are tested, and a keen player looks after every game.
_ERRORS_TO_NAME = 3.5
# A long history can prove a gap too slight to be worth training.
_LEAST_GAP = 0.35
# The method groups by colour first, which alone gives colour a gap of this share of the steepness.
_COLOUR_LEAN = 0.2
# A steep player's gaps swing further from day to day than their errors say, so half of any
# steepness beyond this raises the bar.
_STEEP = 0.5
# The advice is weighed afresh after about one game in this many. Games are told by their keys,
# which unlike their places stay the same as old games drop out.
_GAMES_A_REVIEW = 7


@dataclass(frozen=True)
class Diagnosis:
    race: Race
    costs: dict[Topic, Cost]
    weakness: Feature | None
    """The feature that is clearly slower than the others, if there is one."""

    drilled: Topic | None
    """What the player drilled last."""

    @property
    def trainable(self) -> dict[Topic, float]:
        """The costs that are worth a drill, largest first."""
        topics = [topic for topic in TOPICS if topic in (*Habit, self.weakness)]
        topics.sort(key=lambda topic: -self.costs[topic].ms)
        return {topic: self.costs[topic].ms for topic in topics}

    @cached_property
    def advice(self) -> Topic:
        """The largest cost, except that earlier advice stands until another is clearly larger."""
        if self.drilled is not None and self._may_be_largest(self.drilled):
            return self.drilled
        searches = self.race.searches
        reviews = np.flatnonzero(searches.game % _GAMES_A_REVIEW == 0)
        earlier = diagnose(searches[: reviews[-1] + 1]) if len(reviews) else None
        return (
            earlier.largest if earlier and self._may_be_largest(earlier.largest) else self.largest
        )

    @property
    def largest(self) -> Topic:
        return next(iter(self.trainable))

    def _may_be_largest(self, topic: Topic) -> bool:
        return topic in self.trainable and self.costs[topic].high_ms >= self.costs[self.largest].ms


def diagnose(
    searches: Searches, lately: Mapping[Topic, Searches] = {}, drilled: Topic | None = None
) -> Diagnosis | None:
    """None if there are too few searches to go on.

    A topic that is being trained is costed on its searches in `lately`, since older ones would
    still show what training has mended.
    """
    if len(searches) < FEWEST_FINDS:
        return None
    race = fit(searches[-RECENT_FINDS:])
    now = {topic: fit(lately[topic]) if topic in lately else race for topic in TOPICS}
    costs = {topic: cost_of(topic, now[topic]) for topic in TOPICS}
    clear = [
        feature
        for feature in Feature
        if _is_clear(feature, race)
        and now[feature].gap(feature).value >= _LEAST_GAP
        and costs[feature].low_ms > 0
    ]
    weakness = max(clear, key=lambda feature: costs[feature].ms, default=None)
    return Diagnosis(race, costs, weakness, drilled)


def _is_clear(feature: Feature, race: Race) -> bool:
    gap, steepness = race.gap(feature), max(0, race.steepness().value)
    lean = _COLOUR_LEAN * steepness if feature is Feature.COLOUR else 0
    swing = max(0, steepness - _STEEP) / 2
    return gap.plus(-_ERRORS_TO_NAME) > lean + swing and gap.value >= _LEAST_GAP


class Luck(NamedTuple):
    extra_ms: float
    """How much longer these boards would usually take the player than as many average ones."""

    extra_share: float


def luck_of(game: Searches, race: Race) -> Luck:
    usual_ms = race.pressing_ms + race.usual_looking_ms(game)
    average_ms = race.pressing_ms + np.mean(race.usual_looking_ms(race.searches))
    extra_ms = float(np.sum(usual_ms - average_ms))
    share = extra_ms / float(average_ms * max(1, len(game)))
    return Luck(extra_ms, share)
