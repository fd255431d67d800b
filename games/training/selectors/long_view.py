"""A player's whole history in one mode, as a few even stretches."""

from datetime import datetime
from itertools import chain, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from accounts.models import User
from games.models import Game
from games.selectors.summaries import finds_in
from games.training.coach.searches import Searches

from .evidence import UsualGame, as_searches, coached

MOST_STRETCHES = 12
# Only this many games of a stretch are read, so that a long history costs little more.
SAMPLED_GAMES = 40
_FINDS_A_STRETCH = 200


class Stretch(NamedTuple):
    ended_at: datetime
    searches: Searches


def stretches_of(player: User, usual: UsualGame) -> list[Stretch]:
    """Oldest first, or none if there would be only one. Modes differ in pace, so one is read."""
    games = coached(player.games.filter(mode=usual.mode.key)).order_by("ended_at", "pk")
    keys = list(games.values_list("pk", flat=True))
    if not keys:
        return []
    count = min(MOST_STRETCHES, len(keys) // ceil(_FINDS_A_STRETCH / usual.finds)) or 1
    edges = [len(keys) * index // count for index in range(count + 1)]
    samples = [_spread(keys[start:end]) for start, end in pairwise(edges)]
    searches = as_searches(finds_in(chain.from_iterable(samples)))
    lasts = Game.objects.filter(pk__in=[sample[-1] for sample in samples])
    ends = dict(lasts.values_list("pk", "ended_at"))
    stretches = [
        Stretch(ended_at, searches[np.isin(searches.game, sample)])
        for sample in samples
        if (ended_at := ends.get(sample[-1]))
    ]
    readable = [stretch for stretch in stretches if len(stretch.searches)]
    return readable if len(readable) > 1 else []


def _spread(keys: list[int]) -> list[int]:
    """Evenly spaced, and ending with the last."""
    count = min(len(keys), SAMPLED_GAMES)
    return [keys[len(keys) * (index + 1) // count - 1] for index in range(count)]
