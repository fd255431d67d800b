"""What the coach learns from: the search of each board, which ended in a find."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine import Cards, Feature, Sets, differing_features

Floats: TypeAlias = NDArray[np.float64]

# A set's kind says which features differ in it, with one bit for each.
KINDS = 2 ** len(Feature)
DIFFERS: Floats = np.array([[kind >> f & 1 for f in Feature] for kind in range(KINDS)], dtype=float)
# A search that takes this many times as long as usual is a stall, and may be an interruption.
STALL_TIMES = 5


@cache
def kind_of(cards: Cards) -> int:
    return sum(1 << feature for feature in differing_features(cards))


class Search(NamedTuple):
    game: int
    """Any number that is the same for one game's searches and for no others."""

    taken: Cards
    offered: Sets
    ms: int


@dataclass(frozen=True)
class Searches:
    """A row for each search, oldest first, with each game's searches together."""

    game: NDArray[np.int64]
    taken: NDArray[np.int64]
    """The kind of the set that was taken."""

    offered: Floats
    """How many sets of each kind the board held."""

    ms: Floats

    @classmethod
    def of(cls, searches: Iterable[Search]) -> "Searches":
        rows = list(searches)
        cells = [i * KINDS + kind_of(cards) for i, row in enumerate(rows) for cards in row.offered]
        counts = np.bincount(np.array(cells, dtype=int), minlength=len(rows) * KINDS)
        return cls(
            game=np.array([row.game for row in rows], dtype=int),
            taken=np.array([kind_of(row.taken) for row in rows], dtype=int),
            offered=counts.reshape(-1, KINDS).astype(float),
            # No search takes no time, though two claims can arrive in one millisecond.
            ms=np.array([max(1, row.ms) for row in rows], dtype=float),
        )

    def __len__(self) -> int:
        return len(self.ms)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Searches":
        return Searches(self.game[rows], self.taken[rows], self.offered[rows], self.ms[rows])
