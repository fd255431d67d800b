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


def set_faults(cards: Cards) -> tuple[Clash, ...]:
    clashes = []
    for feature in Feature:
        low, middle, high = sorted(values_of(card)[feature] for card in cards)
        if (low + middle + high) % 3:
            clashes.append(Clash(feature, shared=middle, odd=high if low == middle else low))
    return tuple(clashes)


def paired_up(cards: Cards) -> Cards:
    """Four cards, pair after pair, in the pairing whose third cards are most alike."""
    a, b, c, d = cards
    pairings = ((a, b, c, d), (a, c, b, d), (a, d, b, c))
    return min(pairings, key=lambda pairing: len(differing_features(_thirds(pairing))))


def _thirds(pairing: Cards) -> Cards:
    a, b, c, d = pairing
    return THIRD[a][b], THIRD[c][d]


def ultra_faults(cards: Cards) -> tuple[Fault, ...]:
    thirds = _thirds(paired_up(cards))
    return () if thirds[0] == thirds[1] else (NoPairing(thirds),)
