"""Fisher-Yates, driven by a random source that the caller hands in."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from itertools import count
from typing import TypeAlias

from .cards import Card, Cards

RandBelow: TypeAlias = Callable[[int], int]
"""Gives a uniform integer from 0 up to, but not including, its argument."""


def draw(cards: Iterable[Card], randbelow: RandBelow) -> Iterator[Card]:
    """Shuffle lazily, so that drawing three cards costs three random numbers."""
    pool = list(cards)
    for index in range(len(pool)):
        other = index + randbelow(len(pool) - index)
        pool[index], pool[other] = pool[other], pool[index]
        yield pool[index]


def shuffled(cards: Iterable[Card], randbelow: RandBelow) -> Cards:
    return tuple(draw(cards, randbelow))


def seeded(seed: int, turn: int) -> RandBelow:
    """The random source of one turn.

    It is a hash, not `random.Random`: what a player has seen says nothing of the next draw, and a
    stored game replays the same on every version of Python.
    """
    counter = count()

    def randbelow(bound: int) -> int:
        digest = blake2b(f"{seed}:{turn}:{next(counter)}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % bound

    return randbelow
