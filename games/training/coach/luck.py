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
    usual_ms = race.pressing_ms + race.usual_looking_ms(game)
    average_ms = race.pressing_ms + np.mean(race.usual_looking_ms(race.searches))
    extra_ms = float(np.sum(usual_ms - average_ms))
    share = extra_ms / float(average_ms * max(1, len(game)))
    slow = np.flatnonzero(game.ms > _SLOW_TIMES * usual_ms)
    return Luck(extra_ms, share, usual_ms.tolist(), slow.tolist())
