"""The method in a running game: a hint's narrowing of the board, and a drill's walk to its set."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Cards, Feature, third_card
from games.engine.method import Narrowing, Need, needs, way_to_a_set

from . import wording
from .card_words import value_names
from .faces import Face, Look, names_of
from .guide import group_sentence, present_steps
from .position import codes_of

_ONE_OF_EACH = {
    Feature.NUMBER: _("Among these cards, a set has one of each number."),
    Feature.SHAPE: _("Among these cards, a set has one of each shape."),
    Feature.SHADING: _("Among these cards, a set has one of each shading."),
    Feature.COLOUR: _("Among these cards, a set has one of each colour."),
}
_SHARED = {
    Feature.NUMBER: _("The two have the same number. The third needs it too: %(value)s."),
    Feature.SHAPE: _("The two have the same shape. The third needs it too: %(value)s."),
    Feature.SHADING: _("The two have the same shading. The third needs it too: %(value)s."),
    Feature.COLOUR: _("The two have the same colour. The third needs it too: %(value)s."),
}
_LEFT_OVER = {
    Feature.NUMBER: _("The two differ in number. The third needs the one that is left: %(value)s."),
    Feature.SHAPE: _("The two differ in shape. The third needs the one that is left: %(value)s."),
    Feature.SHADING: _(
        "The two differ in shading. The third needs the one that is left: %(value)s."
    ),
    Feature.COLOUR: _("The two differ in colour. The third needs the one that is left: %(value)s."),
}


class WalkStep(NamedTuple):
    text: str
    spoken: str
    """Names the cards, for whoever cannot see which are dimmed."""

    look: str
    marked: str = ""
    wanted: Face | None = None
    reasons: Sequence[wording.Reason] = ()
    """Why the marked cards are a set."""


def present_narrowing(narrowing: Narrowing, look: Look, *, has_found: bool) -> WalkStep:
    """`has_found` says that the board also holds sets which do not count any more."""
    if narrowing.within:
        news = gettext("There is a set among them.")
        if has_found:
            news = gettext("There is a new set among them.")
        text = f"{group_sentence(narrowing.within, look.palette)} {news}"
    else:
        why = gettext("The biggest group has no set.")
        if has_found:
            why = gettext("The biggest group has no new set.")
        text = f"{why} {_ONE_OF_EACH[narrowing.split.biggest.feature]}"
    return _looking_at(narrowing.look, text, look)


def present_walk(cards: Cards, given: Cards, look: Look) -> list[WalkStep]:
    """It ends by asking the player to pick the set."""
    if given:
        to_pick: Cards = (third_card(*given),)
        steps = [_need(need, look) for need in needs(given, cards)]
        ask = gettext("This card makes the set. Pick it.")
    else:
        *way, found = present_steps(way_to_a_set(cards), look)
        to_pick = found.look
        steps = [
            WalkStep(one.text, one.spoken, codes_of(one.look), codes_of(one.marked), one.wanted)
            for one in way
        ]
        ask = gettext("These three are a set. Pick them.")
    the_set, codes = given + to_pick, codes_of(to_pick)
    spoken = gettext("Here is the set: %(cards)s.") % {"cards": names_of(the_set, look)}
    why = WalkStep("", spoken, codes, codes, reasons=wording.why_a_set(the_set, look.palette))
    return [*steps, why, _looking_at(to_pick, ask, look)._replace(marked=codes)]


def _need(need: Need, look: Look) -> WalkStep:
    sentence = (_SHARED if need.is_shared else _LEFT_OVER)[need.feature]
    value = value_names(need.feature, look.palette)[need.value]
    return _looking_at(need.look, sentence % {"value": value}, look)


def _looking_at(cards: Cards, text: str, look: Look) -> WalkStep:
    spoken = gettext("Look at: %(cards)s.") % {"cards": names_of(cards, look)}
    return WalkStep(text, spoken, codes_of(cards))
