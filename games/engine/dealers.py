"""How a board is first laid and how it refills."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from .cards import Cards
from .detection import Sets
from .shuffling import draw, seeded
from .slots import place

if TYPE_CHECKING:
    from .modes import Mode
    from .table import Table

ROW = 3


class Fate(StrEnum):
    """What becomes of the cards of a find."""

    LEAVE = "leave"
    STAY = "stay"
    CHAIN = "chain"


class Deal(NamedTuple):
    """A dealer's answer, in the terms of `Table`."""

    cards: Cards
    sets: Sets
    stock: Cards = ()
    extra: int = 0


class Dealer(ABC):
    cards_stay = False

    @abstractmethod
    def open(self, mode: Mode, deck: Cards, seed: int) -> Deal:
        """Lay the first board."""

    @abstractmethod
    def refill(self, table: Table, taken: Cards, previous: Cards) -> Deal:
        """Lay the board that follows a find. `previous` is the previous set from now on."""


def _leftovers(table: Table, taken: Cards, previous: Cards) -> tuple[Cards, Sets]:
    kept = tuple([card for card in table.cards if card not in taken])
    return kept, table.mode.pattern.surviving_claims(table.sets, taken, previous, kept)


class FromStock(Dealer):
    """Deals through the deck, and adds a row for as long as the board has no set."""

    def open(self, mode: Mode, deck: Cards, seed: int) -> Deal:
        return self._top_up(mode, (), (), (), deck)

    def refill(self, table: Table, taken: Cards, previous: Cards) -> Deal:
        kept, sets = _leftovers(table, taken, previous)
        dealt, sets, stock, extra = self._top_up(table.mode, previous, kept, sets, table.stock)
        return Deal(place(table.cards, taken, dealt), sets, stock, extra)

    @staticmethod
    def _top_up(mode: Mode, previous: Cards, kept: Cards, sets: Sets, stock: Cards) -> Deal:
        """Like any deal, but its `cards` are only the new ones."""
        dealt = usual = stock[: max(0, mode.board_size - len(kept))]
        sets += mode.pattern.new_claims(previous, kept, dealt)
        while not sets and len(dealt) < len(stock):
            board = kept + dealt
            row = stock[len(dealt) :][: ROW - len(board) % ROW]
            sets = mode.pattern.new_claims(previous, board, row)
            dealt += row
        return Deal(dealt, sets, stock[len(dealt) :], len(dealt) - len(usual))


class Endless(Dealer):
    """Draws from all the cards off the board, and draws again until the board has a set."""

    def open(self, mode: Mode, deck: Cards, seed: int) -> Deal:
        board = deck[: mode.board_size]
        sets = mode.pattern.new_claims((), (), board)
        if sets and len(board) == mode.board_size:
            return Deal(board, sets)
        kept = board[: mode.board_size - ROW]
        sets = mode.pattern.new_claims((), (), kept)
        dealt, sets = self._draw(mode, (), kept, sets, barred=kept, seed=seed, turn=0)
        return Deal(kept + dealt, sets)

    def refill(self, table: Table, taken: Cards, previous: Cards) -> Deal:
        kept, sets = _leftovers(table, taken, previous)
        barred = table.cards + previous
        dealt, sets = self._draw(
            table.mode, previous, kept, sets, barred=barred, seed=table.seed, turn=table.turn + 1
        )
        return Deal(place(table.cards, taken, dealt), sets)

    @staticmethod
    def _draw(
        mode: Mode, previous: Cards, kept: Cards, sets: Sets, *, barred: Cards, seed: int, turn: int
    ) -> tuple[Cards, Sets]:
        pool = [card for card in mode.deck if card not in barred]
        randbelow = seeded(seed, turn)
        while True:
            dealt = tuple(islice(draw(pool, randbelow), mode.board_size - len(kept)))
            if found := sets + mode.pattern.new_claims(previous, kept, dealt):
                return dealt, found


@dataclass(frozen=True)
class Puzzle(Dealer):
    """One board with an exact number of sets. Its cards stay until all are found."""

    set_count: int
    cards_stay = True

    def open(self, mode: Mode, deck: Cards, seed: int) -> Deal:
        board = deck[: mode.board_size]
        randbelow = seeded(seed, 0)
        while True:
            sets = mode.pattern.new_claims((), (), board)
            if len(sets) == self.set_count and len(board) == mode.board_size:
                return Deal(board, sets)
            board = tuple(islice(draw(mode.deck, randbelow), mode.board_size))

    def refill(self, table: Table, taken: Cards, previous: Cards) -> Deal:
        return Deal(table.cards, tuple(claim for claim in table.sets if claim != taken))
