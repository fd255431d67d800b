"""The rule of Set. The engine judges the examples and the answers, as it does a game."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext

from accounts.models import Preferences
from games.engine import Cards, Feature, differing_features, parse_code
from games.engine.faults import set_faults

from . import wording
from .faces import Face, Look, face_of


def _cards(codes: str) -> Cards:
    return tuple(map(parse_code, codes.split()))


_FEATURES = ("0000 1000 2000", "0001 0101 0201", "0002 0012 0022", "0200 0201 0202")
_SETS = ("0110 1110 2110", "0220 1001 2112")
_NEAR_MISSES = ("0011 1011 2021", "1000 1100 1202")
_PAIRS_AND_OPTIONS = (
    ("0001 1001", "2101 2001 2002 2021"),
    ("0202 1212", "2222 2212 2220 1222"),
)

EXERCISE_COUNT = len(_PAIRS_AND_OPTIONS)


class FeatureExample(NamedTuple):
    cards: Cards
    name: str
    values: tuple[str, ...]


class Example(NamedTuple):
    cards: Cards
    why: str


class Feedback(NamedTuple):
    is_right: bool
    text: SafeString


@dataclass(frozen=True)
class Exercise:
    number: int
    pair: Cards
    options: list[Face]
    feedback: Feedback | None


@dataclass(frozen=True)
class Lesson:
    features: list[FeatureExample]
    sets: list[Example]
    near_misses: list[Example]
    exercises: list[Exercise]
    is_sideways: bool


def present_lesson(answered: int | None, answer: Cards, viewer: Preferences) -> Lesson:
    """The whole lesson, with feedback on the exercise whose number is `answered`."""
    return Lesson(
        features=[
            FeatureExample(
                _cards(codes),
                capfirst(wording.feature_name(feature)),
                wording.value_names(feature, viewer.palette),
            )
            for feature, codes in zip(Feature, _FEATURES, strict=True)
        ],
        sets=[Example(cards, why_a_set(cards)) for cards in map(_cards, _SETS)],
        near_misses=[_near_miss(cards, viewer) for cards in map(_cards, _NEAR_MISSES)],
        exercises=[
            present_exercise(number, answer if number == answered else (), viewer)
            for number in range(1, EXERCISE_COUNT + 1)
        ],
        is_sideways=viewer.orientation == Preferences.Orientation.SIDEWAYS,
    )


def present_exercise(number: int, answer: Cards, viewer: Preferences) -> Exercise:
    """An answer gets feedback only if it is one of the cards on offer."""
    pair, options = map(_cards, _PAIRS_AND_OPTIONS[number - 1])
    is_answered = len(answer) == 1 and answer[0] in options
    return Exercise(
        number=number,
        pair=pair,
        options=[face_of(card, Look.of(viewer)) for card in options],
        feedback=_feedback(pair + answer, viewer) if is_answered else None,
    )


def _feedback(cards: Cards, viewer: Preferences) -> Feedback:
    if faults := set_faults(cards):
        text = gettext("<b>Not with %(card)s:</b> %(reason)s. Try another.") % {
            "card": escape(wording.card_name(cards[-1], viewer.palette)),
            "reason": escape(wording.explain(faults, viewer.palette)),
        }
    else:
        text = gettext("<b>Yes, that is a set.</b> %(why)s") % {"why": escape(why_a_set(cards))}
    return Feedback(is_right=not faults, text=SafeString(text))


def why_a_set(cards: Cards) -> str:
    differing = differing_features(cards)
    sentences = (
        (gettext("All the same: %(features)s."), [f for f in Feature if f not in differing]),
        (gettext("All different: %(features)s."), [f for f in Feature if f in differing]),
    )
    return " ".join(
        sentence % {"features": ", ".join(map(wording.feature_name, features))}
        for sentence, features in sentences
        if features
    )


def _near_miss(cards: Cards, viewer: Preferences) -> Example:
    reason = wording.explain(set_faults(cards), viewer.palette)
    return Example(cards, capfirst(gettext("%(reason)s.") % {"reason": reason}))
