"""Classic games, played once on the engine so that many players can search their boards."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from games.engine import DECK, deal
from games.engine.cards import KINDS, kind_of


@dataclass(frozen=True)
class Boards:
    """A row for each board of a game, in the order of play."""

    offered: np.ndarray
    """How many sets of each kind it holds."""

    left_over: np.ndarray
    """How many of those lay on the board before it too, and so could be spotted ahead."""

    cards: np.ndarray


@cache
def deal_pool(games, seed):
    dice = random.Random(seed)
    return [_play_classic(dice) for _ in range(games)]


def _play_classic(dice):
    table = deal(dice.sample(DECK, len(DECK)), "classic", seed=0)
    before, rows = set(), []
    while not table.is_over:
        sets = table.sets
        rows.append((_count(sets), _count(before.intersection(sets)), len(table.cards)))
        before = set(sets)
        # Similar sets go first, so the others linger as they do in real games.
        odds = [0.7 ** kind_of(cards).bit_count() for cards in sets]
        table = table.claim(dice.choices(sets, odds)[0])
    return Boards(*map(np.array, zip(*rows, strict=True)))


def _count(sets):
    return np.bincount([kind_of(cards) for cards in sets], minlength=KINDS).astype(float)
