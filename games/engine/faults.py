"""Why a claim is a miss, as data. The words follow the player's palette, so they live outside."""

from collections.abc import Iterator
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
    """The claim took `used` cards from the previous one, and not the number `wanted`."""

    used: int
    wanted: int = 1


@dataclass(frozen=True)
class NoPairing:
    """However four cards are paired, the third cards differ. These are the closest two."""

    thirds: Cards


@dataclass(frozen=True)
class ClashingThirds:
    """However six cards are paired, their three third cards clash in these features."""

    features: tuple[Feature, ...]


Fault: TypeAlias = Clash | BrokenChain | NoPairing | ClashingThirds


def set_faults(cards: Cards) -> tuple[Clash, ...]:
    clashes = []
    for feature in Feature:
        low, middle, high = sorted(values_of(card)[feature] for card in cards)
        if (low + middle + high) % 3:
            clashes.append(Clash(feature, shared=middle, odd=high if low == middle else low))
    return tuple(clashes)


def paired_up(cards: Cards) -> Cards:
    """Four cards, pair after pair, in the pairing whose third cards are most alike."""
    return min(_pairings(cards), key=lambda pairing: len(differing_features(thirds_of(pairing))))


def paired_apart(cards: Cards) -> Cards:
    """Six cards, pair after pair, in the pairing with the most different third cards.

    Whether those are a set is the same in every pairing, but it is hard to see when they repeat.
    """
    return max(_pairings(cards), key=lambda pairing: len(set(thirds_of(pairing))))


def _pairings(cards: Cards) -> Iterator[Cards]:
    if not cards:
        yield ()
    for partner in cards[1:]:
        for rest in _pairings(tuple(card for card in cards[1:] if card != partner)):
            yield (cards[0], partner, *rest)


def thirds_of(pairing: Cards) -> Cards:
    return tuple(THIRD[a][b] for a, b in zip(pairing[::2], pairing[1::2], strict=True))


def ultra_faults(cards: Cards) -> tuple[Fault, ...]:
    thirds = thirds_of(paired_up(cards))
    return () if thirds[0] == thirds[1] else (NoPairing(thirds),)


def ghost_faults(cards: Cards) -> tuple[Fault, ...]:
    features = tuple(clash.feature for clash in set_faults(thirds_of(cards)))
    return (ClashingThirds(features),) if features else ()
