"""Builds the boards of drills. Each comes in the form that an engine's script takes."""

from itertools import product
from random import Random
from typing import NamedTuple

from games.engine import DECK, Card, Cards, Feature, differing_features, values_of
from games.engine.building import a_set, grown, one_set_board
from games.engine.method import SET_SIZE, best_split


class Level(NamedTuple):
    """What makes a board of one size easier or harder."""

    biggest_group: int
    """The cards in the group that holds a `group` board's set."""

    next_group: int
    """The most that share any other value there, so that the biggest group stands out."""

    nothing_in_common: float
    """The share of `unlike` boards whose set differs in all four features, and not in three."""


# By the number of cards on the board.
LEVELS = {6: Level(4, 3, 1 / 4), 9: Level(6, 4, 1 / 2), 12: Level(7, 5, 3 / 4)}

# The cards that have each value of each feature.
_GROUPS = [
    frozenset(card for card in DECK if values_of(card)[feature] == value)
    for feature, value in product(Feature, range(3))
]


def _oddest(among: Cards, board: Cards) -> Card:
    """The card least like the rest, which must be in the set no more often than any other."""
    sizes = {group: len(group.intersection(board)) for group in _GROUPS}
    return min(among, key=lambda card: sum(size for one, size in sizes.items() if card in one))


def _has_a_lone_card(board: Cards) -> bool:
    """The only card of its colour, say, has to be in a set whose colours differ."""
    return any(len(group.intersection(board)) == 1 for group in _GROUPS)


def _shuffled_shares(count: int, share: float, random: Random) -> list[bool]:
    return random.sample([index < count * share for index in range(count)], count)


def feature_boards(count: int, size: int, feature: Feature | None, random: Random) -> list[Cards]:
    """The feature differs on three boards in four, so that a player cannot presume that it does."""
    differs = _shuffled_shares(count, 3 / 4, random)
    return [one_set_board(size, feature, one, random) for one in differs]


def group_board(size: int, random: Random) -> Cards:
    """A board whose only set lies in its biggest group."""
    level, biggest = LEVELS[size], random.choice(_GROUPS)
    limits = {group: level.next_group for group in _GROUPS if group != biggest}
    members, others = tuple(sorted(biggest)), set(DECK) - biggest
    oddest_is_in_set = random.random() < SET_SIZE / level.biggest_group
    while True:
        cards = a_set(members, random)
        inside = grown(cards, level.biggest_group, random, members, limits)
        board = inside and grown(inside, size, random, others, limits)
        if board and (_oddest(inside, board) in cards) == oddest_is_in_set:
            return board


def group_boards(count: int, size: int, random: Random) -> list[Cards]:
    return [group_board(size, random) for _ in range(count)]


def unlike_board(size: int, differences: int, random: Random) -> Cards:
    """A board whose only set differs in three or four features, and lies across its groups."""
    cards = a_set(DECK, random)
    while len(differing_features(cards)) != differences:
        cards = a_set(DECK, random)
    # If many cards had the value that the set shares, they would be the biggest group.
    limits = {group: size // 3 + 1 for group in _GROUPS if group.issuperset(cards)}
    oddest_is_in_set = random.random() < SET_SIZE / size
    while True:
        board = grown(cards, size, random, limits=limits)
        if not board:
            continue
        # The smallest boards cannot hide it: with every value on two cards, they have two sets.
        is_hidden = size == min(LEVELS) or (
            not _has_a_lone_card(board) and (_oddest(board, board) in cards) == oddest_is_in_set
        )
        if is_hidden and best_split(board).biggest.feature in differing_features(cards):
            return board


def unlike_boards(count: int, size: int, random: Random) -> list[Cards]:
    all_differ = _shuffled_shares(count, LEVELS[size].nothing_in_common, random)
    return [unlike_board(size, 4 if one else 3, random) for one in all_differ]
