"""Incremental detection: only the pairs that involve a new card are examined.

Every function gives each claim once, as a sorted tuple.
"""

from bisect import insort
from collections.abc import Iterable
from itertools import combinations
from typing import TypeAlias

from .cards import THIRD, Card, Cards, check_cards

Sets: TypeAlias = tuple[Cards, ...]


def new_sets(old: Cards, new: Cards) -> Sets:
    """The sets among `old` and `new` that use a new card.

    Each new card is paired once with each card before it: 66 pairs for a first deal of 12, and 30
    for three cards that join nine.
    """
    found = []
    seen = list(old)
    for card in new:
        thirds = THIRD[card]
        for other in seen:
            third = thirds[other]
            if other < third and third in seen:
                found.append(tuple(sorted((card, other, third))))
        seen.append(card)
    return tuple(found)


def find_sets(cards: Iterable[Card]) -> Sets:
    """Every set among the cards."""
    distinct = tuple(dict.fromkeys(cards))
    check_cards(distinct)
    return new_sets((), distinct)


def new_chained_sets(previous: Cards, old: Cards, new: Cards) -> Sets:
    """The sets of one card from `previous` and two from the board, at least one of them new."""
    found = []
    seen = set(old)
    for card in new:
        for link in previous:
            third = THIRD[card][link]
            if third in seen:
                found.append(tuple(sorted((card, link, third))))
        seen.add(card)
    return tuple(found)


def new_ultras(old: Cards, new: Cards) -> Sets:
    """The fours that split into two pairs with the same third card, and use a new card."""
    found = []
    seen = list(old)
    for card in new:
        for partner in seen:
            thirds = THIRD[THIRD[card][partner]]
            for other in seen:
                fourth = thirds[other]
                if other < fourth and fourth in seen:
                    found.append(tuple(sorted((card, partner, other, fourth))))
        seen.append(card)
    return tuple(found)


def new_chained_ultras(previous: Cards, old: Cards, new: Cards) -> Sets:
    """The ultras of two cards from `previous` and two from the board, at least one of them new."""
    found = []
    seen = set(old)
    for card in new:
        for a, b in combinations(previous, 2):
            # The card pairs up with one of the two, or else they are a pair themselves.
            for middle, other in ((THIRD[card][a], b), (THIRD[card][b], a), (THIRD[a][b], card)):
                fourth = THIRD[middle][other]
                if fourth in seen:
                    found.append(tuple(sorted((card, a, b, fourth))))
        seen.add(card)
    return tuple(found)


def new_ghosts(old: Cards, new: Cards) -> Sets:
    """The sixes that split into three pairs whose third cards are a set, and use a new card.

    Two pairs fix the third card of the last pair, and a new card then fixes its own partner.
    """
    found = []
    seen = sorted(old)
    for card in new:
        partners = THIRD[card]
        for a, b, c, d in combinations(seen[:-1], 4):
            partner = partners[THIRD[THIRD[a][b]][THIRD[c][d]]]
            if partner > d and partner in seen:
                found.append(tuple(sorted((a, b, c, d, partner, card))))
        insort(seen, card)
    return tuple(found)
