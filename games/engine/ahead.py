"""The cards that come next whichever set is taken, and so give no set away."""

from itertools import takewhile
from typing import NamedTuple

from .cards import Card, Cards
from .table import Table


class Ahead(NamedTuple):
    cards: Cards
    """The first cards that the next find deals, in order."""

    least: int
    """The fewest cards that the next board can have."""

    replaces_board: bool = False
    """Whether the cards are a whole new board."""

    given: Cards = ()
    """The cards that are given with a new board."""

    order: tuple[int, ...] = ()
    """How the cards then move, if they do, on a board of `least`. See `Dealer.new_order`."""


def cards_ahead(table: Table) -> Ahead | None:
    """What every legal claim deals, or None if the game is over or any find would end it."""
    if table.is_over:
        return None
    outcomes = [table.claim(claim) for claim in table.sets]
    if all(after.is_over for after in outcomes):
        return None
    least = min(len(after.cards) for after in outcomes)
    if not outcomes[0].is_same_board(table.turn):
        return Ahead(outcomes[0].cards, least, replaces_board=True, given=outcomes[0].given)
    deals = (_dealt(table, after) for after in outcomes)
    agreed = takewhile(lambda cards: len(set(cards)) == 1, zip(*deals, strict=False))
    order = table.mode.dealer.new_order(table, least)
    return Ahead(tuple(cards[0] for cards in agreed), least, order=order)


def _dealt(before: Table, after: Table) -> list[Card]:
    """New cards lie in the order that they were dealt, until any move."""
    order = before.mode.dealer.new_order(before, len(after.cards))
    laid = (
        [card for _, card in sorted(zip(order, after.cards, strict=True))] if order else after.cards
    )
    return [card for card in laid if card not in before.cards]
