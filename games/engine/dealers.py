"""How a board is first laid, and what a find does to it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, islice
from typing import NamedTuple, Protocol, TypeAlias

from .cards import Cards
from .detection import Sets
from .patterns import Pattern
from .shuffling import draw, seeded, shuffled

ROW = 3

Script: TypeAlias = tuple[Cards, ...]
"""A game's boards, all chosen beforehand."""


class FoundCards(StrEnum):
    """What the cards of a find do."""

    LEAVE = "leave"
    STAY = "stay"
    CHAIN = "chain"


class Rules(Protocol):
    """What a dealer reads of a `Mode`."""

    @property
    def deck(self) -> Cards: ...
    @property
    def board_size(self) -> int: ...
    @property
    def pattern(self) -> Pattern: ...


class Position(Protocol):
    """What a dealer reads of a `Table`."""

    @property
    def mode(self) -> Rules: ...
    @property
    def cards(self) -> Cards: ...
    @property
    def sets(self) -> Sets: ...
    @property
    def stock(self) -> Cards: ...
    @property
    def turn(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def script(self) -> Script: ...


class Layout(NamedTuple):
    """A dealer's answer, in the terms of `Table`."""

    cards: Cards
    sets: Sets
    stock: Cards = ()
    extra: int = 0
    previous: Cards = ()


class Dealer(ABC):
    found_cards = FoundCards.LEAVE
    uses_up_deck = False
    moves_cards = False
    """Whether a find sends the cards that stay to other slots, in its `new_order`."""

    @abstractmethod
    def open(self, mode: Rules, deck: Cards, seed: int, script: Script) -> Layout:
        """Lay the first board."""

    @abstractmethod
    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        """Lay the board that follows a find. `previous` is the previous set from now on."""

    def first_turn(self, table: Position) -> int:
        """The turn at which the table's board was laid whole."""
        return 0

    def is_same_board(self, table: Position, turn: int) -> bool:
        """Whether the table has the board of that turn, and not one that replaced it whole."""
        return turn >= self.first_turn(table)

    def new_order(self, table: Position, size: int) -> tuple[int, ...]:
        """If the next find moves the cards: for each slot, the slot that its card comes from.

        The move comes after the refill, to a board of `size` cards.
        """
        return ()


def found_on(table: Position) -> Sets:
    """The claims that have been found on a board whose cards stay."""
    claims = table.mode.pattern.new_claims((), (), table.cards)
    return tuple(claim for claim in claims if claim not in table.sets)


def place(board: Cards, taken: Cards, dealt: Cards) -> Cards:
    """The board after `taken` cards leave it and `dealt` ones arrive.

    Cards stay put, so that a player's picture of the board stays true. New cards fill the emptied
    slots and then go last. If the board shrinks, only the cards in the slots that disappear move,
    into the holes.
    """
    size = len(board) + len(dealt) - sum(card in board for card in taken)
    fillers = chain(dealt, (card for card in board[size:] if card not in taken))
    return (*[next(fillers) if card in taken else card for card in board[:size]], *fillers)


def _leftovers(table: Position, taken: Cards, previous: Cards) -> tuple[Cards, Sets]:
    kept = tuple([card for card in table.cards if card not in taken])
    return kept, table.mode.pattern.surviving_claims(table.sets, taken, previous, kept)


class FromStock(Dealer):
    """Deals through the deck, and adds a row for as long as the board has no set."""

    uses_up_deck = True

    def open(self, mode: Rules, deck: Cards, seed: int, script: Script) -> Layout:
        return self._top_up(mode, (), (), (), deck)

    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        kept, sets = _leftovers(table, taken, previous)
        dealt, sets, stock, extra, _ = self._top_up(table.mode, previous, kept, sets, table.stock)
        return Layout(place(table.cards, taken, dealt), sets, stock, extra, previous)

    @staticmethod
    def _top_up(mode: Rules, previous: Cards, kept: Cards, sets: Sets, stock: Cards) -> Layout:
        """Like any layout, but its `cards` are only the new ones."""
        dealt = usual = stock[: max(0, mode.board_size - len(kept))]
        sets += mode.pattern.new_claims(previous, kept, dealt)
        while not sets and len(dealt) < len(stock):
            board = kept + dealt
            row = stock[len(dealt) :][: ROW - len(board) % ROW]
            sets = mode.pattern.new_claims(previous, board, row)
            dealt += row
        return Layout(dealt, sets, stock[len(dealt) :], len(dealt) - len(usual))


class Shuffling(FromStock):
    """After each find, every card moves to another slot."""

    moves_cards = True

    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        layout = super().refill(table, taken, previous)
        order = self.new_order(table, len(layout.cards))
        return layout._replace(cards=tuple(layout.cards[slot] for slot in order))

    def new_order(self, table: Position, size: int) -> tuple[int, ...]:
        # The slots make one ring, and each card moves on to the next, so none stays put.
        ring = shuffled(range(size), seeded(table.seed, table.turn + 1))
        return tuple(ring[ring.index(slot) - 1] for slot in range(size))


class BoardByBoard(FromStock):
    """The cards stay until every claim among them is found. Then they all make way for the next."""

    found_cards = FoundCards.STAY

    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        if sets := tuple(claim for claim in table.sets if claim != taken):
            return Layout(table.cards, sets, table.stock)
        return self.open(table.mode, table.stock, table.seed, ())

    def first_turn(self, table: Position) -> int:
        return table.turn - len(found_on(table))


class Endless(Dealer):
    """Draws from all the cards off the board, and draws again until the board has a set."""

    def open(self, mode: Rules, deck: Cards, seed: int, script: Script) -> Layout:
        board = deck[: mode.board_size]
        sets = mode.pattern.new_claims((), (), board)
        if sets and len(board) == mode.board_size:
            return Layout(board, sets)
        kept = board[: mode.board_size - ROW]
        sets = mode.pattern.new_claims((), (), kept)
        dealt, sets = self._draw(mode, (), kept, sets, barred=kept, seed=seed, turn=0)
        return Layout(kept + dealt, sets)

    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        kept, sets = _leftovers(table, taken, previous)
        barred = table.cards + previous
        dealt, sets = self._draw(
            table.mode, previous, kept, sets, barred=barred, seed=table.seed, turn=table.turn + 1
        )
        return Layout(place(table.cards, taken, dealt), sets, previous=previous)

    @staticmethod
    def _draw(
        mode: Rules,
        previous: Cards,
        kept: Cards,
        sets: Sets,
        *,
        barred: Cards,
        seed: int,
        turn: int,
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
    found_cards = FoundCards.STAY

    def open(self, mode: Rules, deck: Cards, seed: int, script: Script) -> Layout:
        board = deck[: mode.board_size]
        randbelow = seeded(seed, 0)
        while True:
            sets = mode.pattern.new_claims((), (), board)
            if len(sets) == self.set_count and len(board) == mode.board_size:
                return Layout(board, sets)
            board = tuple(islice(draw(mode.deck, randbelow), mode.board_size))

    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        return Layout(table.cards, tuple(claim for claim in table.sets if claim != taken))


class Scripted(Dealer):
    """Lays the boards of a script, each in place of the last. Then the table is empty."""

    def open(self, mode: Rules, deck: Cards, seed: int, script: Script) -> Layout:
        given, cards = split(script[0]) if script else ((), ())
        return Layout(cards, mode.pattern.new_claims(given, (), cards), previous=given)

    def refill(self, table: Position, taken: Cards, previous: Cards) -> Layout:
        return self.open(table.mode, (), table.seed, table.script[table.turn + 1 :])

    def first_turn(self, table: Position) -> int:
        return table.turn

    def is_same_board(self, table: Position, turn: int) -> bool:
        return turn == table.turn


def split(board: Cards) -> tuple[Cards, Cards]:
    """A script's board as its given cards, and those to pick from, which fill whole rows."""
    given = len(board) % ROW
    return board[:given], board[given:]
