"""Classic games, played once on the engine so that many players can search their boards."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from games.engine import DECK, deal
from games.engine.cards import KINDS, kind_of
from games.engine.method import Found, guide

# A player who searches step by step is followed through this many of a board's sets.
_SETS_FOLLOWED = 6


@dataclass(frozen=True)
class Boards:
    """A row for each board of a game, in the order of play."""

    offered: np.ndarray
    """How many sets of each kind it holds."""

    left_over: np.ndarray
    """How many of those lay on the board before it too, and so could be spotted ahead."""

    cards: np.ndarray
    steps: np.ndarray
    """How many steps the method takes to find all of its sets."""

    found_at: np.ndarray
    """The step at which it finds each of the first few, or infinity if there are fewer."""

    found_kind: np.ndarray


@cache
def deal_pool(games, seed):
    dice = random.Random(seed)
    return [_play_classic(dice) for _ in range(games)]


def _play_classic(dice):
    table = deal(dice.sample(DECK, len(DECK)), "classic", seed=0)
    before, rows = set(), []
    while not table.is_over:
        sets = table.sets
        counts = _count(sets), _count(before.intersection(sets)), len(table.cards)
        rows.append((*counts, *_follow_the_method(table.cards)))
        before = set(sets)
        # Similar sets go first, so the others linger as they do in real games.
        odds = [0.7 ** kind_of(cards).bit_count() for cards in sets]
        table = table.claim(dice.choices(sets, odds)[0])
    return Boards(*map(np.array, zip(*rows, strict=True)))


def _follow_the_method(cards):
    steps = list(guide(cards))
    found = [(at, kind_of(step.look)) for at, step in enumerate(steps) if isinstance(step, Found)]
    padded = (found + [(np.inf, 0)] * _SETS_FOLLOWED)[:_SETS_FOLLOWED]
    return len(steps), *zip(*padded, strict=True)


def _count(sets):
    return np.bincount([kind_of(cards) for cards in sets], minlength=KINDS).astype(float)
