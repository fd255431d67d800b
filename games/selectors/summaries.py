"""The finds of many games as arrays, read from their summaries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KINDS
from games.models import Summary
from games.models.summary import FIND, OFFER, Packed

Ints: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True)
class Finds:
    """A row for each find, game by game and turn by turn."""

    game: Ints
    turn: Ints
    ms: Ints
    kind: Ints
    """Of the set that was taken."""

    cards: Ints
    """How many were on the board."""

    offers: NDArray[Any]
    """An `OFFER` for each set on each find's board. A board's first is the one that was taken."""

    find_of_offer: Ints
    """The row to which each offer belongs."""

    def __len__(self) -> int:
        return len(self.ms)

    def kinds_offered(self) -> Ints:
        """How many sets of each kind each board held."""
        cells = self.find_of_offer * KINDS + self.offers["kind"]
        return np.bincount(cells, minlength=len(self) * KINDS).reshape(-1, KINDS)


def finds_in(games: Iterable[int]) -> Finds:
    """Of the games with these keys, in that order. A game that is still running has none."""
    wanted = dict.fromkeys(games)
    rows = Summary.objects.filter(pk__in=wanted).values_list("game", "finds", "offers")
    stored = {game: Packed(bytes(finds), bytes(offers)) for game, finds, offers in rows}
    return unpack({game: stored[game] for game in wanted if game in stored})


def unpack(games: Mapping[int, Packed]) -> Finds:
    finds = np.frombuffer(b"".join(game.finds for game in games.values()), FIND)
    counts = np.array([len(game.finds) // FIND.itemsize for game in games.values()], dtype=int)
    turns = np.arange(len(finds)) - np.repeat(counts.cumsum() - counts, counts)
    # A find whose board was lost from a damaged database has nothing to be compared with.
    has_board = finds["offers"] > 0
    finds = finds[has_board]
    return Finds(
        game=np.repeat(np.array(list(games), dtype=int), counts)[has_board],
        turn=turns[has_board],
        ms=finds["ms"].astype(int),
        kind=finds["kind"].astype(int),
        cards=finds["cards"].astype(int),
        offers=np.frombuffer(b"".join(game.offers for game in games.values()), OFFER),
        find_of_offer=np.repeat(np.arange(len(finds)), finds["offers"]),
    )
