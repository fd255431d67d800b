"""A card as one viewer sees it."""

from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext

from accounts.models import Preferences
from accounts.palettes import Palette
from games.engine import Card, Cards, code_of, parse_code, values_of

from .card_words import card_name

# A set that shows every value of every feature.
EXAMPLE_SET = tuple(map(parse_code, ("0000", "1211", "2122")))


class Look(NamedTuple):
    """All that a drawn and named card depends on, and so the key of every cache here."""

    palette: Palette
    marked: bool
    language: str | None

    @classmethod
    def of(cls, viewer: Preferences) -> "Look":
        return cls(viewer.palette, viewer.colour_marks, get_language())


@cache
def sprite() -> SafeString:
    """The shapes that every card on a page refers to. It is the same for everyone."""
    return render_to_string("cards/sprite.svg")


class Face(NamedTuple):
    code: str
    name: str
    svg: SafeString


@lru_cache(maxsize=4096)
def face_of(card: Card, look: Look) -> Face:
    number, shape, shading, colour = values_of(card)
    context = {
        "figure": f"{number}{shape}{shading}",
        "ink": look.palette.colours[colour],
        "mark": f"mark-{colour}" if look.marked else None,
    }
    svg = render_to_string("cards/face.svg", context)
    return Face(code_of(card), card_name(card, look.palette), svg)


def names_of(cards: Cards, look: Look) -> str:
    # Translators: Use "; " if a card's name has a comma in it.
    separator = pgettext("between the names of cards", ", ")
    return separator.join(face_of(card, look).name for card in cards)


@lru_cache(maxsize=4096)
def row_of(groups: tuple[Cards, ...], size: str, look: Look) -> SafeString:
    """A few cards side by side as one picture, with a gap between their groups."""
    context = {
        "name": names_of(tuple(chain(*groups)), look),
        "groups": [[face_of(card, look) for card in cards] for cards in groups],
        "size": size,
    }
    return render_to_string("cards/row.html", context)


@lru_cache(maxsize=4096)
def button_of(card: Card, slot_id: str, key: str, look: Look, *, is_face_down: bool) -> SafeString:
    """A card in play."""
    context = {"face": face_of(card, look), "id": slot_id, "key": key, "is_face_down": is_face_down}
    return _without_indents(render_to_string("cards/button.html", context))


@lru_cache(maxsize=4096)
def button_ahead_of(card: Card, look: Look, *, is_face_down: bool) -> SafeString:
    """A card that is not in play yet, and so has no slot, no key and no `data-card`."""
    context = {"face": face_of(card, look), "is_face_down": is_face_down}
    return _without_indents(render_to_string("cards/button.html", context))


def _without_indents(html: str) -> SafeString:
    """Those of a template would otherwise travel with every card of every reply."""
    return SafeString(" ".join(html.split()).replace("> <", "><"))
