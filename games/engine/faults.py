"""Why a claim is a miss, as data. The words follow the player's palette, so they live outside."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import THIRD, Cards, Feature, differing_features, values_of


@dataclass(frozen=True)
class Clash:
    """Two cards share a feature's value and the third has another."""

    feature: Feature
    shared: int
    odd: int


@dataclass(frozen=True)
class BrokenChain:
    """The claim took `used` cards from the previous set instead of one."""

    used: int


@dataclass(frozen=True)
class NoPairing:
    """However four cards are paired, the third cards differ. These are the closest two."""

    thirds: Cards


Fault: TypeAlias = Clash | BrokenChain | NoPairing


def set_faults(cards: Cards) -> tuple[Fault, ...]:
    clashes = []
    for feature in Feature:
        low, middle, high = sorted(values_of(card)[feature] for card in cards)
        if (low + middle + high) % 3:
            clashes.append(Clash(feature, shared=middle, odd=high if low == middle else low))
    return tuple(clashes)


def ultra_faults(cards: Cards) -> tuple[Fault, ...]:
    a, b, c, d = cards
    thirds = min(
        (THIRD[a][b], THIRD[c][d]),
        (THIRD[a][c], THIRD[b][d]),
        (THIRD[a][d], THIRD[b][c]),
        key=lambda pair: len(differing_features(pair)),
    )
    return () if thirds[0] == thirds[1] else (NoPairing(thirds),)
