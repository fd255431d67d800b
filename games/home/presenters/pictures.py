"""The cards on Home and the page of modes: a picture of each mode, and six cards for a newcomer.

A picture follows from its mode's rules, so a new mode has one. The page holds every answer to the
newcomer, so trying stores nothing.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import Preferences
from games.engine import (
    Cards,
    FoundCards,
    Mode,
    code_of,
    differing_features,
    find_sets,
    parse_code,
    third_card,
)
from games.engine.faults import set_faults
from games.engine.shuffling import seeded, shuffled
from games.presenters.faces import Face, Look, face_of
from games.presenters.learn import why_a_set
from games.presenters.wording import clock, explain

# Any 21 cards hold a set.
_SAMPLE_SIZE = 21

# What sets these apart is how the cards lie, which one claim cannot show.
_OWN_LAYOUTS = {"shuffle", "memory"}
_AND_ON = "\N{RIGHTWARDS ARROW}"

# They hold one set, which is easy to see: the three solid diamonds.
_CARDS = tuple(map(parse_code, ("0100", "1212", "2102", "2020", "1101", "0221")))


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
    groups = mode.pattern.grouped(claim)
    if mode.key in _OWN_LAYOUTS:
        return Picture(mode.key, claim)
    if mode.found_cards is FoundCards.STAY:
        return Picture("board", sample[: mode.board_size], str(mode.target or _AND_ON))
    if len(groups) > 2:
        return Picture("three-pairs", tuple(card for pair in groups for card in pair))
    if len(groups) > 1:
        return _picture_of_pairs(mode, groups[0], groups[1], sample)
    if mode.found_cards is FoundCards.CHAIN:
        other = next(card for card in sample if card not in claim)
        return Picture("linked", (*claim, other, third_card(claim[-1], other)))
    if mode.time_limit_ms:
        return Picture("timed", claim, clock(mode.time_limit_ms))
    if mode.target:
        return Picture("race", claim, f"\N{MULTIPLICATION SIGN}{mode.target}")
    return Picture("deck", claim, str(len(mode.deck)))


def _picture_of_pairs(mode: Mode, first: Cards, second: Cards, sample: Cards) -> Picture:
    third = third_card(*first)
    spare = [card for card in sample if card not in (*first, *second, third)]
    if mode.found_cards is FoundCards.CHAIN:
        return Picture("linked-pairs", (*first, *second, spare[0], third_card(spare[0], third)))
    if mode.board_size < Mode.board_size:
        return Picture("small-board", (*first, *spare[: mode.board_size - 4], *second))
    return Picture("pairs", (*first, third, *second))


class Answer(NamedTuple):
    codes: str
    """The three cards, in the order in which they lie."""

    is_set: bool
    text: str


class FirstSet(NamedTuple):
    faces: list[Face]
    verdicts: list[Answer]
    hinted: list[str]


def present_first_set(viewer: Preferences) -> FirstSet:
    (answer,) = find_sets(_CARDS)
    return FirstSet(
        faces=[face_of(card, Look.of(viewer)) for card in _CARDS],
        verdicts=[_verdict(cards, viewer) for cards in combinations(_CARDS, 3)],
        hinted=[code_of(card) for card in answer[:2]],
    )


def _verdict(cards: Cards, viewer: Preferences) -> Answer:
    codes = " ".join(map(code_of, cards))
    if faults := set_faults(cards):
        # One fault spoils a set, and colour, which comes last, is the easiest to see.
        reason = explain(faults[-1:], viewer.palette)
        text = gettext("Not a set: %(reason)s.") % {"reason": reason}
        return Answer(codes, is_set=False, text=text)
    return Answer(codes, is_set=True, text=why_a_set(cards))
