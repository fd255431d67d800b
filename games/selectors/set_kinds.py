"""How often a player took each kind of set, beside what chance would give."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from statistics import median
from typing import NamedTuple
from uuid import UUID

from games.engine import Cards, Feature, Sets, differing_features


class Choice(NamedTuple):
    """One find, with every set that was on its board."""

    taken: Cards
    offered: Sets
    find_ms: int
    game: UUID
    turn: int


class ByCount(NamedTuple):
    """The sets in which this many features differ."""

    differing: int


class ByFeature(NamedTuple):
    """The sets in which this feature differs, or those in which it is the same."""

    feature: Feature
    differs: bool


Trait = ByCount | ByFeature

_TRAITS: tuple[Trait, ...] = (
    *(ByCount(count) for count in range(1, len(Feature) + 1)),
    *(ByFeature(feature, differs) for feature in Feature for differs in (False, True)),
)


@dataclass
class Kind:
    """A kind of set, and one player's record with it."""

    trait: Trait
    finds: list[Choice] = field(default_factory=list)
    expected: float = 0

    @property
    def taken(self) -> int:
        return len(self.finds)

    @property
    def median_ms(self) -> float | None:
        return median(find.find_ms for find in self.finds) if self.finds else None

    @property
    def middle_find(self) -> Choice | None:
        """The find at the median, or the quicker of the two around it."""
        by_time = sorted(self.finds, key=attrgetter("find_ms"))
        return by_time[(len(by_time) - 1) // 2] if by_time else None


@dataclass(frozen=True)
class SetKinds:
    finds: int
    by_count: list[Kind]
    by_feature: list[Kind]


@cache
def _kinds_of(differing: frozenset[Feature]) -> tuple[int, ...]:
    """A set's places in `_TRAITS`: one for its count, and one for each feature."""
    by_feature = (ByFeature(feature, feature in differing) for feature in Feature)
    return tuple(map(_TRAITS.index, (ByCount(len(differing)), *by_feature)))


def set_kinds(choices: Iterable[Choice]) -> SetKinds:
    kinds = [Kind(trait) for trait in _TRAITS]
    finds = 0
    for choice in choices:
        offered = choice.offered
        finds += 1
        on_board = Counter(
            place for cards in offered for place in _kinds_of(differing_features(cards))
        )
        for place, count in on_board.items():
            kinds[place].expected += count / len(offered)
        for place in _kinds_of(differing_features(choice.taken)):
            kinds[place].finds.append(choice)

    by_count, by_feature = kinds[: len(Feature)], kinds[len(Feature) :]
    return SetKinds(
        finds,
        by_count=[kind for kind in by_count if kind.expected],
        # A mode may lack a feature, as Junior does shading.
        by_feature=[kind for kind in by_feature if 0 < kind.expected < finds],
    )
