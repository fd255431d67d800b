"""The 81 cards and what makes three of them a set."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from .errors import NotACard

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]


class Feature(IntEnum):
    """A feature, numbered by its place in a card's code."""

    NUMBER = 0
    SHAPE = 1
    SHADING = 2
    COLOUR = 3


DECK: Cards = tuple(range(81))

_VALUES = tuple(product(range(3), repeat=len(Feature)))
_CODES = tuple("".join(map(str, values)) for values in _VALUES)
_BY_CODE = dict(zip(_CODES, DECK, strict=True))
_BY_VALUES = dict(zip(_VALUES, DECK, strict=True))
# A bit for each value of each feature: `&` leaves the values that cards share.
_VALUE_BITS = tuple(sum(1 << 3 * f + values[f] for f in Feature) for values in _VALUES)

# Three values are all the same or all different exactly when they sum to 0 mod 3.
THIRD: tuple[Cards, ...] = tuple(
    tuple(_BY_VALUES[tuple(-(x + y) % 3 for x, y in zip(a, b, strict=True))] for b in _VALUES)
    for a in _VALUES
)


def check_cards(cards: Iterable[Card]) -> None:
    for card in cards:
        if not isinstance(card, int) or not 0 <= card < len(DECK):
            raise NotACard(f"{card!r} is not a card: cards are the integers 0 to 80.")


def parse_code(code: str) -> Card:
    try:
        return _BY_CODE[code]
    except KeyError:
        raise NotACard(
            f"{code[:12]!r} is not a card: a code is four digits from 0 to 2, such as 2210."
        ) from None


def code_of(card: Card) -> str:
    return _CODES[card]


def values_of(card: Card) -> tuple[int, ...]:
    """The card's value, 0 to 2, for each feature."""
    return _VALUES[card]


def card_with(values: tuple[int, ...]) -> Card:
    return _BY_VALUES[values]


def third_card(a: Card, b: Card) -> Card:
    """The one card that completes the pair to a set."""
    check_cards((a, b))
    return THIRD[a][b]


def is_set(a: Card, b: Card, c: Card) -> bool:
    check_cards((a, b, c))
    return a != b and THIRD[a][b] == c


@lru_cache(maxsize=2048)
def differing_features(cards: Cards) -> frozenset[Feature]:
    """The features in which the cards are not all the same."""
    shared = -1
    for card in cards:
        shared &= _VALUE_BITS[card]
    return _features_without(shared)


KINDS = 2 ** len(Feature)


@lru_cache(maxsize=2048)
def kind_of(cards: Cards) -> int:
    """A number below `KINDS`, with a bit set for each feature in which the cards differ."""
    return sum(1 << feature for feature in differing_features(cards))


@cache
def _features_without(shared: int) -> frozenset[Feature]:
    return frozenset(feature for feature in Feature if not shared >> 3 * feature & 0b111)
