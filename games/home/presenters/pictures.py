"""A mode as a few cards. The picture follows from the mode's rules, so a new mode has one."""

from functools import cache
from typing import NamedTuple

from games.engine import Cards, FoundCards, Mode, differing_features, third_card
from games.engine.shuffling import seeded, shuffled
from games.presenters.wording import clock

# Any 21 cards hold a set.
_SAMPLE_SIZE = 21


class Picture(NamedTuple):
    layout: str
    """How mode-pictures.css arranges the cards."""

    cards: Cards
    figure: str = ""


@cache
def picture_of(mode: Mode) -> Picture:
    sample = shuffled(mode.deck, seeded(sum(mode.key.encode()), 0))[:_SAMPLE_SIZE]
    claims = mode.pattern.new_claims((), (), sample)
    claim = max(claims, key=lambda cards: len(differing_features(cards[:3])))
    if mode.found_cards is FoundCards.STAY:
        return Picture("board", sample[: mode.board_size])
    if mode.found_cards is FoundCards.CHAIN:
        other = next(card for card in sample if card not in claim)
        return Picture("linked", (*claim, other, third_card(claim[-1], other)))
    if len(groups := mode.pattern.grouped(claim)) > 1:
        return Picture("pairs", (*groups[0], third_card(*groups[0]), *groups[1]))
    if mode.time_limit_ms:
        return Picture("timed", claim, clock(mode.time_limit_ms))
    if mode.target:
        return Picture("race", claim, f"\N{MULTIPLICATION SIGN}{mode.target}")
    return Picture("deck", claim, str(len(mode.deck)))
