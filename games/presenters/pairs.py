"""A claim that is made of pairs, with the third card that each pair needs."""

from typing import NamedTuple

from games.engine import Cards, Mode, third_card


class Pair(NamedTuple):
    cards: Cards
    """There are none while the pair is still to be found."""

    needs: Cards


def pairs_in(claim: Cards, mode: Mode) -> list[Pair]:
    """A plain set has none."""
    groups = mode.pattern.grouped(claim)
    return [Pair(pair, (third_card(*pair),)) for pair in groups] if len(groups) > 1 else []
