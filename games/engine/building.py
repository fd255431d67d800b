"""Boards that are built around their answer.

Printed sheets are made again from their seeds, so the same draws must always give the same board.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Protocol, TypeVar

from .cards import (
    DECK,
    THIRD,
    Card,
    Cards,
    Feature,
    card_with,
    differing_features,
    third_card,
    values_of,
)
from .shuffling import RandBelow, draw

T = TypeVar("T")


class Chance(Protocol):
    """What a builder uses of a `random.Random`."""

    def choice(self, among: Sequence[T], /) -> T: ...
    def sample(self, among: Sequence[T], count: int, /) -> list[T]: ...


@dataclass(frozen=True)
class Draws:
    """A `Chance` that follows from its source alone. `Random`'s methods may change with Python."""

    randbelow: RandBelow

    def choice(self, among: Sequence[T], /) -> T:
        return among[self.randbelow(len(among))]

    def sample(self, among: Sequence[T], count: int, /) -> list[T]:
        return [among[index] for index in islice(draw(range(len(among)), self.randbelow), count)]


def a_set(among: Cards, random: Chance) -> Cards:
    pair = random.sample(among, 2)
    return (*pair, third_card(*pair))


def grown(
    start: Cards,
    size: int,
    random: Chance,
    pool: Iterable[Card] = DECK,
    limits: Mapping[frozenset[Card], int] | None = None,
) -> Cards:
    """Shuffled, with more cards from `pool` but no more sets. It is empty after a dead end.

    `limits` has the most cards that some groups may have.
    """
    cards = list(start)
    free = set(pool).difference(cards, (THIRD[a][b] for a, b in combinations(cards, 2)))
    while len(cards) < size:
        for group, most in (limits or {}).items():
            if len(group.intersection(cards)) >= most:
                free -= group
        if not free:
            return ()
        card = random.choice(sorted(free))
        cards.append(card)
        free.difference_update([THIRD[card][other] for other in cards])
    return tuple(random.sample(cards, size))


def one_set_board(
    size: int, feature: Feature | None, differs: bool, random: Chance, deck: Cards = DECK
) -> Cards:
    """A board with exactly one set, in which `feature` differs or not. With no feature, any set."""
    while True:
        cards = a_set(deck, random)
        fits = feature is None or (feature in differing_features(cards)) == differs
        if fits and (board := grown(cards, size, random, deck)):
            return board


def third_card_board(random: Chance, deck: Cards = DECK) -> Cards:
    """Two given cards, then six to choose from.

    The six make a ring in which each is one feature away from its two neighbours. So the answer
    does not stand out as the card that the others were made from.
    """
    given = random.sample(deck, 2)
    answer = values_of(third_card(*given))
    features = sorted(differing_features(deck))
    wrong = {f: (answer[f] + random.choice((1, 2))) % 3 for f in random.sample(features, 3)}
    corners = [set(some) for count in range(4) for some in combinations(wrong, count)]
    left_out = {random.choice(list(wrong))}
    options = [
        card_with(tuple(wrong[f] if f in changed else answer[f] for f in Feature))
        for changed in corners
        if changed not in (left_out, wrong.keys() - left_out)
    ]
    if set(options) & set(given):
        return third_card_board(random, deck)
    return (*given, *random.sample(options, len(options)))
