"""What the coach learns from: the search of each board, which ended in a find."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine import Feature
from games.engine.cards import KINDS

Floats: TypeAlias = NDArray[np.float64]

# For each kind of set, whether each feature differs in it.
DIFFERS: Floats = np.array([[kind >> f & 1 for f in Feature] for kind in range(KINDS)], dtype=float)
# A search that takes this many times as long as usual is a stall, and may be an interruption.
STALL_TIMES = 5


@dataclass(frozen=True)
class Searches:
    """A row for each search, oldest first, with each game's searches together."""

    game: NDArray[np.int64]
    taken: NDArray[np.int64]
    """The kind of the set that was taken."""

    offered: Floats
    """How many sets of each kind the board held."""

    ms: Floats
    misses: Floats
    """Its game's misses, shared evenly among that game's searches."""

    def __len__(self) -> int:
        return len(self.ms)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Searches":
        return Searches(*(column[rows] for column in vars(self).values()))


def game_starts(game: NDArray[np.int64]) -> NDArray[np.intp]:
    """The row at which each game begins."""
    return np.flatnonzero(np.append(True, game[1:] != game[:-1]))


def game_medians(game: NDArray[np.int64], ms: Floats) -> Floats:
    """For each search, the median of its game."""
    starts = game_starts(game)
    counts = np.diff(starts, append=len(game))
    ordered = ms[np.lexsort((ms, np.repeat(starts, counts)))]
    medians = (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2
    return np.repeat(medians, counts)
