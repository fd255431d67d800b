"""What counts as a claim."""

from .cards import Cards
from .detection import Sets, new_chained_sets, new_chained_ultras, new_ghosts, new_sets, new_ultras
from .faults import (
    BrokenChain,
    Fault,
    ghost_faults,
    paired_apart,
    paired_up,
    set_faults,
    ultra_faults,
)


class Pattern:
    """A plain set, which the other patterns vary."""

    size = 3
    noun = "set"
    keeps_previous = False
    """Whether a found set stays in view for the next claim to build on."""

    links = 0
    """The cards that a claim takes from the previous one."""

    def new_claims(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        """The legal claims that `new` cards add to a board of `old` ones."""
        return new_sets(old, new)

    def surviving_claims(self, claims: Sets, taken: Cards, previous: Cards, kept: Cards) -> Sets:
        """The legal claims on the `kept` cards, given the board's `claims` before `taken` left."""
        return tuple(filter(frozenset(taken).isdisjoint, claims))

    def given(self, previous: Cards) -> Cards:
        """The cards that are in every claim on the board, with no need to pick them."""
        return ()

    def faults(self, previous: Cards, cards: Cards) -> tuple[Fault, ...]:
        """What keeps the cards from being a legal claim; nothing if they are one."""
        return set_faults(cards)

    def grouped(self, cards: Cards) -> tuple[Cards, ...]:
        """The cards in the groups that show how they make a claim, or come closest to one."""
        return (cards,)


class Chained(Pattern):
    """After the first, a set takes exactly one card from the previous set."""

    keeps_previous = True
    links = 1

    def new_claims(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        return self._linked(previous, old, new) if previous else super().new_claims((), old, new)

    def surviving_claims(self, claims: Sets, taken: Cards, previous: Cards, kept: Cards) -> Sets:
        # Every claim hangs on the previous set, which has just changed.
        return self._linked(previous, (), kept)

    def faults(self, previous: Cards, cards: Cards) -> tuple[Fault, ...]:
        used = sum(card in previous for card in cards)
        if previous and used != self.links:
            return (BrokenChain(used, self.links),)
        return super().faults(previous, cards)

    def _linked(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        return new_chained_sets(previous, old, new)


class Completing(Pattern):
    """Where two cards are given, only their third completes a set. Elsewhere any set will do."""

    def new_claims(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        claims = new_sets(previous + old, new)
        return tuple(filter(frozenset(previous).issubset, claims))

    def given(self, previous: Cards) -> Cards:
        return previous


class Ultra(Pattern):
    """Four cards that split into two pairs with the same third card."""

    size = 4
    noun = "ultra"

    def new_claims(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        return new_ultras(old, new)

    def faults(self, previous: Cards, cards: Cards) -> tuple[Fault, ...]:
        return ultra_faults(cards)

    def grouped(self, cards: Cards) -> tuple[Cards, ...]:
        if len(cards) < self.size:
            return (cards,)
        pairs = paired_up(cards)
        return pairs[:2], pairs[2:]


class ChainedUltra(Chained, Ultra):
    """After the first, an ultra takes exactly two cards from the previous one."""

    links = 2

    def _linked(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        return new_chained_ultras(previous, old, new)


class Ghost(Pattern):
    """Six cards that split into three pairs whose third cards are a set."""

    size = 6
    noun = "ghost"

    def new_claims(self, previous: Cards, old: Cards, new: Cards) -> Sets:
        return new_ghosts(old, new)

    def faults(self, previous: Cards, cards: Cards) -> tuple[Fault, ...]:
        return ghost_faults(cards)

    def grouped(self, cards: Cards) -> tuple[Cards, ...]:
        if len(cards) < self.size:
            return (cards,)
        pairs = paired_apart(cards)
        return pairs[:2], pairs[2:4], pairs[4:]
