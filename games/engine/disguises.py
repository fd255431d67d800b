"""A disguise renames each feature's three values, so a board looks new but is the same puzzle."""

from itertools import permutations, product

from .cards import Cards, Feature, card_with, values_of
from .dealers import split
from .shuffling import RandBelow, draw, shuffled

_RENAMINGS = tuple(product(permutations(range(3)), repeat=len(Feature)))


def disguised(board: Cards, randbelow: RandBelow) -> Cards:
    """Other cards in other places, with as many sets, which differ in the same features.

    It shares no card with the board, or as few as it can if the board is too big for that. Stored
    games are checked against it, so the same random numbers must always give the same disguise.
    """
    original = frozenset(board)
    best = board
    for index in draw(range(len(_RENAMINGS)), randbelow):
        best = min(best, _renamed(board, index), key=lambda one: len(original.intersection(one)))
        if original.isdisjoint(best):
            break
    given, cards = split(best)
    return given + shuffled(cards, randbelow)


def _renamed(board: Cards, index: int) -> Cards:
    names = _RENAMINGS[index]
    return tuple(
        card_with(tuple(names[feature][value] for feature, value in enumerate(values_of(card))))
        for card in board
    )
