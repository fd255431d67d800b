"""How hard one game's boards were for its player."""

from typing import NamedTuple

import numpy as np

from .race import Race
from .searches import Searches

# In a race, one search in twenty takes three times as long as its board usually would.
_SLOW_TIMES = 3


class Luck(NamedTuple):
    extra_ms: float
    """How much longer these boards would usually take the player than as many average ones."""

    extra_share: float
    usual_ms: list[float]
    """What each board would usually take them."""

    slow: list[int]
    """The places of the searches that were slow for their board."""


def luck_of(game: Searches, race: Race) -> Luck:
    usual_hardness = np.mean(1 / race.ease(race.searches))
    mean_ms = np.mean(race.searches.ms)
    usual_ms = mean_ms / race.ease(game) / usual_hardness
    share = float(np.mean(usual_ms) / mean_ms - 1)
    slow = np.flatnonzero(game.ms > _SLOW_TIMES * usual_ms)
    return Luck(float(share * mean_ms * len(game)), share, usual_ms.tolist(), slow.tolist())
