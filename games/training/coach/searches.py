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

    def __len__(self) -> int:
        return len(self.ms)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Searches":
        return Searches(self.game[rows], self.taken[rows], self.offered[rows], self.ms[rows])
