"""How strong players search a board for plain sets, step by step.

It rests on one fact: split the cards by any feature, and a set lies within one group or takes a
card from each. So look within the biggest group, then across the groups, then within the other two.
Each step follows from the cards on show, and never from knowing where the sets are.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, product
from typing import NamedTuple, TypeAlias

from .cards import THIRD, Card, Cards, Feature, values_of

SET_SIZE = 3
# Of two features that split the cards equally well, the earlier one is easier to see.
_EASIEST_FIRST = (Feature.COLOUR, Feature.NUMBER, Feature.SHAPE, Feature.SHADING)


class Group(NamedTuple):
    """The cards that share one value of a feature."""

    feature: Feature
    value: int
    cards: Cards


class Split(NamedTuple):
    biggest: Group
    middle: Group
    smallest: Group


def best_split(cards: Cards) -> Split:
    """By the feature with the biggest group, and on a tie the one with the smallest third group.

    A feature that all of the cards share splits nothing. It takes two cards or more.
    """
    columns = tuple(zip(*map(values_of, cards), strict=True))

    def rank(feature: Feature) -> tuple[bool, int, int]:
        smallest, middle, biggest = sorted(map(columns[feature].count, range(3)))
        return middle == 0, -biggest, smallest

    feature = min(_EASIEST_FIRST, key=rank)
    groups = (
        Group(feature, value, tuple(compress(cards, (one == value for one in columns[feature]))))
        for value in range(3)
    )
    return Split(*sorted(groups, key=lambda group: -len(group.cards)))


@dataclass(frozen=True)
class _Step:
    look: Cards
    """The cards to look at, in slot order."""


@dataclass(frozen=True)
class NewCards(_Step):
    """Glance at the cards that have just arrived, since most boards have a set with one of them."""


@dataclass(frozen=True)
class Within(_Step):
    """Look among the cards of one group. Three are checked at once, and more are split again."""

    group: Group
    is_biggest: bool
    outer: tuple[Group, ...]
    """The groups that it lies within, outermost first."""


@dataclass(frozen=True)
class Across(_Step):
    """The biggest group is done, so try the sets that take one card from each group."""

    split: Split
    outer: tuple[Group, ...]


@dataclass(frozen=True)
class Pair(_Step):
    """Look in the biggest group for the third card of a pair from the two smaller ones."""

    pair: Cards
    third: Card
    among: Group


@dataclass(frozen=True)
class NoSet(_Step):
    """These three cards are no set."""


@dataclass(frozen=True)
class Found(_Step):
    """These three cards are a set."""


Step: TypeAlias = NewCards | Within | Across | Pair | NoSet | Found


def guide(cards: Cards, new: Cards = ()) -> Iterator[Step]:
    """The steps that find every set on a board, each once. `new` are its newly dealt cards."""
    if 0 < len(new) < len(cards):
        yield NewCards(_among(cards, new))
    yield from _search(cards, ())


def _search(cards: Cards, outer: tuple[Group, ...]) -> Iterator[Step]:
    if len(cards) == SET_SIZE:
        a, b, c = cards
        yield Found(cards) if THIRD[a][b] == c else NoSet(cards)
    elif len(cards) > SET_SIZE:
        split = best_split(cards)
        yield from _within(split.biggest, outer, is_biggest=True)
        yield from _across(cards, split, outer)
        yield from _within(split.middle, outer, is_biggest=False)
        yield from _within(split.smallest, outer, is_biggest=False)


def _within(group: Group, outer: tuple[Group, ...], *, is_biggest: bool) -> Iterator[Step]:
    if len(group.cards) >= SET_SIZE:
        yield Within(group.cards, group, is_biggest, outer)
        yield from _search(group.cards, (*outer, group))


def _across(cards: Cards, split: Split, outer: tuple[Group, ...]) -> Iterator[Step]:
    if split.smallest.cards:
        yield Across(cards, split, outer)
    for pair in product(split.smallest.cards, split.middle.cards):
        third = THIRD[pair[0]][pair[1]]
        yield Pair(_among(cards, pair + split.biggest.cards), pair, third, split.biggest)
        if third in split.biggest.cards:
            yield Found(_among(cards, (*pair, third)))


def _among(cards: Cards, some: Cards) -> Cards:
    return tuple(card for card in cards if card in some)


def way_to_a_set(cards: Cards, new: Cards = ()) -> list[Step]:
    """The steps up to the first set, which is the last of them. It is empty if there is no set."""
    steps = []
    for step in guide(cards, new):
        steps.append(step)
        if isinstance(step, Found):
            return steps
    return []


class Need(NamedTuple):
    """What one feature of a pair's third card must be."""

    look: Cards
    """The options that are right in this feature, and in those before it."""

    feature: Feature
    value: int
    is_shared: bool
    """Whether the pair have that value too."""


def needs(pair: Cards, options: Cards) -> Iterator[Need]:
    """Works out a pair's third card, one feature at a time."""
    first, third = values_of(pair[0]), values_of(THIRD[pair[0]][pair[1]])
    for feature in _EASIEST_FIRST:
        options = tuple(card for card in options if values_of(card)[feature] == third[feature])
        yield Need(options, feature, third[feature], first[feature] == third[feature])


class Narrowing(NamedTuple):
    """Where on a board the method finds its first set."""

    look: Cards
    """Fewer cards than the board, with that set among them."""

    claim: Cards
    """The set, with the cards to start from first."""

    split: Split
    within: Group | None
    """The group that holds the set. If there is none, it takes a card from each."""

    start: Cards = ()
    """For a set across the groups, the card or the pair to start from."""


def narrowing(cards: Cards, wanted: Iterable[Cards] | None = None) -> Narrowing | None:
    """None if the board has no set, or nothing else. It passes over sets that are not `wanted`."""
    sets = (step.look for step in guide(cards) if isinstance(step, Found))
    if wanted is not None:
        left = set(map(frozenset, wanted))
        sets = (one for one in sets if frozenset(one) in left)
    found = next(sets, None)
    if found is None or len(cards) == SET_SIZE:
        return None
    split = best_split(cards)
    for group in split:
        if set(found) <= set(group.cards):
            return Narrowing(group.cards, found, split, within=group)
    claim = tuple(card for group in reversed(split) for card in _among(group.cards, found))
    first, pair, biggest = claim[:1], claim[:2], split.biggest.cards
    # Give away as little as will still leave some cards out.
    if len(split.smallest.cards) > 1:
        start, rest = first, split.middle.cards + biggest
    elif len(split.middle.cards) > 1:
        start, rest = pair, biggest
    else:
        start, rest = pair, next(one.cards for one in best_split(biggest) if claim[2] in one.cards)
    return Narrowing(_among(cards, start + rest), claim, split, within=None, start=start)
