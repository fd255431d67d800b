"""How often a player took each kind of set, beside what chance would give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

import numpy as np

from games.engine import Feature
from games.engine.cards import KINDS

from .summaries import Finds


class TimedFind(NamedTuple):
    find_ms: int
    game: UUID
    turn: int


@dataclass(frozen=True)
class Choices:
    """Finds, with every set that was on their boards and the ids of their games."""

    finds: Finds
    ids: Mapping[int, UUID]

    def __len__(self) -> int:
        return len(self.finds)

    def __getitem__(self, row: int) -> TimedFind:
        finds = self.finds
        return TimedFind(int(finds.ms[row]), self.ids[int(finds.game[row])], int(finds.turn[row]))


class ByCount(NamedTuple):
    """The sets in which this many features differ."""

    differing: int

    def fits(self, kind: int) -> bool:
        return kind.bit_count() == self.differing


class ByFeature(NamedTuple):
    """The sets in which this feature differs, or those in which it is the same."""

    feature: Feature
    differs: bool

    def fits(self, kind: int) -> bool:
        return bool(kind >> self.feature & 1) == self.differs


Trait = ByCount | ByFeature

_TRAITS: tuple[Trait, ...] = (
    *(ByCount(count) for count in range(1, len(Feature) + 1)),
    *(ByFeature(feature, differs) for feature in Feature for differs in (False, True)),
)


@dataclass(frozen=True)
class Kind:
    """A kind of set, and one player's record with it."""

    trait: Trait
    taken: int
    expected: float
    median_ms: float | None
    middle_find: TimedFind | None
    """The find at the median, or the quicker of the two around it."""


@dataclass(frozen=True)
class SetKinds:
    finds: int
    by_count: list[Kind]
    by_feature: list[Kind]


def set_kinds(choices: Choices) -> SetKinds:
    finds, offered = choices.finds, choices.finds.kinds_offered()
    on_board = offered.sum(axis=1)
    # Of finds that took as long, the newest comes first.
    by_time = np.lexsort((-np.arange(len(finds)), finds.ms))
    kinds = []
    for trait in _TRAITS:
        fits = np.array([trait.fits(kind) for kind in range(KINDS)])
        rows = by_time[fits[finds.kind[by_time]]]
        kinds.append(
            Kind(
                trait,
                taken=len(rows),
                expected=float(np.sum(offered @ fits / on_board)),
                median_ms=float(np.median(finds.ms[rows])) if len(rows) else None,
                middle_find=choices[rows[(len(rows) - 1) // 2]] if len(rows) else None,
            )
        )

    by_count, by_feature = kinds[: len(Feature)], kinds[len(Feature) :]
    return SetKinds(
        len(finds),
        by_count=[kind for kind in by_count if kind.expected],
        # A mode may lack a feature, as Junior does shading.
        by_feature=[kind for kind in by_feature if 0 < kind.expected < len(finds)],
    )
