"""Which kinds of set a player takes less often than chance would. docs/stats.md has the method."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from math import sqrt
from statistics import median
from typing import NamedTuple

from games.engine import Cards, Feature, Sets, differing_features

# Twelve kinds are tested at once. At this z, chance alone gets a finding under 1 time in 100.
MIN_Z = 3.3
# With less variance than this, the normal approximation behind z is poor.
MIN_VARIANCE = 10
# A long history can prove a bias too slight to be worth a sentence, so a finding also needs
# about this drop in the log-odds of taking such a set.
MIN_EFFECT = 0.2


class Choice(NamedTuple):
    """One find, with every set that was on its board."""

    taken: Cards
    offered: Sets
    find_ms: int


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
    find_times: list[int] = field(default_factory=list)
    expected: float = 0
    variance: float = 0
    example: Cards = ()
    """A set of this kind that the player passed over."""

    @property
    def taken(self) -> int:
        return len(self.find_times)

    @property
    def median_ms(self) -> float | None:
        return median(self.find_times) if self.find_times else None

    @property
    def shortfall_z(self) -> float:
        return (self.expected - self.taken) / sqrt(self.variance) if self.variance else 0

    @property
    def is_blind_spot(self) -> bool:
        return (
            self.variance >= MIN_VARIANCE
            and self.shortfall_z >= MIN_Z
            and self.expected - self.taken >= MIN_EFFECT * self.variance
        )


@dataclass(frozen=True)
class BlindSpots:
    finds: int
    by_count: list[Kind]
    by_feature: list[Kind]

    @property
    def finding(self) -> Kind | None:
        supported = [kind for kind in self.by_count + self.by_feature if kind.is_blind_spot]
        return max(supported, key=lambda kind: kind.shortfall_z, default=None)


@cache
def _kinds_of(differing: frozenset[Feature]) -> tuple[int, ...]:
    """A set's places in `_TRAITS`: one for its count, and one for each feature."""
    by_feature = (ByFeature(feature, feature in differing) for feature in Feature)
    return tuple(map(_TRAITS.index, (ByCount(len(differing)), *by_feature)))


def blind_spots(choices: Iterable[Choice]) -> BlindSpots:
    """Examples come from the earliest of `choices` that has one, so give the newest first."""
    kinds = [Kind(trait) for trait in _TRAITS]
    finds = 0
    for taken, offered, find_ms in choices:
        finds += 1
        on_board = [0] * len(kinds)
        for cards in offered:
            for place in _kinds_of(differing_features(cards)):
                on_board[place] += 1
        taken_kinds = _kinds_of(differing_features(taken))
        for place in taken_kinds:
            kinds[place].find_times.append(find_ms)
        for place, count in enumerate(on_board):
            if count:
                kind, chance = kinds[place], count / len(offered)
                kind.expected += chance
                kind.variance += chance * (1 - chance)
                if not kind.example and place not in taken_kinds:
                    kind.example = next(
                        cards for cards in offered if place in _kinds_of(differing_features(cards))
                    )

    by_count, by_feature = kinds[: len(Feature)], kinds[len(Feature) :]
    return BlindSpots(
        finds,
        by_count=[kind for kind in by_count if kind.expected],
        # A mode may lack a feature, as Junior does shading.
        by_feature=[kind for kind in by_feature if 0 < kind.expected < finds],
    )
