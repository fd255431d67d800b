"""Six cards for a newcomer to try. The page holds every verdict, so trying stores nothing."""

from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import Preferences
from games.engine import Cards, code_of, find_sets, parse_code
from games.engine.faults import set_faults
from games.presenters.faces import Face, Look, face_of
from games.presenters.learn import why_a_set
from games.presenters.wording import explain

# They hold one set, which is easy to see: the three solid diamonds.
_CARDS = tuple(map(parse_code, ("0100", "1212", "2102", "2020", "1101", "0221")))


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
