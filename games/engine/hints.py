"""What a hint shows."""

from typing import Protocol

from .cards import Cards
from .detection import Sets
from .method import Narrowing, narrowing


class Board(Protocol):
    """What a hint reads of a `Table`."""

    @property
    def cards(self) -> Cards: ...
    @property
    def sets(self) -> Sets: ...
    @property
    def previous(self) -> Cards: ...


class CardByCard:
    """Each hint on a board shows one more card of a claim."""

    ends_search = False
    """Whether a hinted board counts as shown to its player, and not as found by them."""

    def narrowing(self, table: Board) -> Narrowing | None:
        """Where the first hint says to look, if it shows no card."""
        return None

    def next_cards(self, table: Board, shown: Cards) -> Cards:
        """The cards to add to those that earlier hints have shown."""
        return table.sets[0][len(shown) : len(shown) + 1]


class NarrowFirst(CardByCard):
    """The first hint narrows the board to where the method finds a set. The rest show that set."""

    def narrowing(self, table: Board) -> Narrowing | None:
        # The method finds plain sets, so it is no help with one that builds on other cards.
        return None if table.previous else narrowing(table.cards, table.sets)

    def next_cards(self, table: Board, shown: Cards) -> Cards:
        narrowed = self.narrowing(table)
        claims = (narrowed.claim, *table.sets) if narrowed else table.sets
        claim = next(claim for claim in claims if set(shown) <= set(claim))
        return tuple(card for card in claim if card not in shown)[:1]


class WholeClaim(CardByCard):
    """One hint gives the set that the method comes to first. The page walks the player there."""

    ends_search = True

    def next_cards(self, table: Board, shown: Cards) -> Cards:
        narrowed = narrowing(table.cards, table.sets)
        claim = sorted(narrowed.claim) if narrowed else table.sets[0]
        return () if shown else tuple(claim)
