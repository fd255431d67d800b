"""A card as one viewer sees it."""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext

from accounts.models import Preferences
from accounts.palettes import Palette
from games.engine import DECK, Card, Cards, Feature, code_of, parse_code, values_of

from .card_words import card_name

# A set that shows every value of every feature.
EXAMPLE_SET = tuple(map(parse_code, ("0000", "1211", "2122")))

# The centre of each symbol on a card 180 high, by the card's number.
_CENTRES = ((90,), (65, 115), (40, 90, 140))


class Look(NamedTuple):
    """All that a drawn and named card depends on, and so the key of every cache here."""

    palette: Palette
    marked: bool
    language: str | None

    @classmethod
    def of(cls, viewer: Preferences) -> "Look":
        return cls(viewer.palette, viewer.colour_marks, get_language())


class Face(NamedTuple):
    code: str
    name: str
    svg: SafeString


@lru_cache(maxsize=4096)
def face_of(card: Card, look: Look) -> Face:
    context = {"figure": _figure_of(card), **_colouring(card, look)}
    svg = render_to_string("cards/face.svg", context)
    return Face(code_of(card), card_name(card, look.palette), svg)


class Figure(NamedTuple):
    """All the symbols of a card, in no colour."""

    id: str
    symbol: str
    centres: tuple[int, ...]


def _figure_of(card: Card) -> Figure:
    number, shape, shading, _ = values_of(card)
    return Figure(f"f{number}{shape}{shading}", f"symbol-{shape}{shading}", _CENTRES[number])


FIGURES = sorted(set(map(_figure_of, DECK)))


@lru_cache(maxsize=4096)
def short_face_of(card: Card, look: Look) -> Face:
    """The same picture in fewer bytes, for a page that has `FIGURES` and swaps whole boards."""
    context = {"figure": _figure_of(card), **_colouring(card, look)}
    return face_of(card, look)._replace(svg=render_to_string("cards/short_face.svg", context))


def _colouring(card: Card, look: Look) -> dict[str, str | None]:
    colour = values_of(card)[Feature.COLOUR]
    return {"ink": look.palette.colours[colour], "mark": f"mark-{colour}" if look.marked else None}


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
def button_of(
    card: Card, slot_id: str, key: str, look: Look, *, oob: bool, is_short: bool = False
) -> SafeString:
    """A card in play. With `oob`, htmx swaps it for the button that has its id."""
    face = short_face_of(card, look) if is_short else face_of(card, look)
    context = {"face": face, "id": slot_id, "key": key, "oob": oob}
    # The indents of a template would otherwise travel with every card of every reply.
    return SafeString(" ".join(render_to_string("cards/button.html", context).split()))


@lru_cache(maxsize=4096)
def button_ahead_of(card: Card, look: Look, *, is_short: bool) -> SafeString:
    """A card that is not in play yet, and so has no slot, no key and no `data-card`."""
    face = short_face_of(card, look) if is_short else face_of(card, look)
    return SafeString(" ".join(render_to_string("cards/button_ahead.html", {"face": face}).split()))
