"""A card as one viewer sees it."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import Preferences
from accounts.palettes import Palette
from games.engine import Card, Cards, code_of, paired_up, parse_code, values_of
from games.wording import card_name

# A set that shows every value of every feature.
EXAMPLE_SET = tuple(map(parse_code, ("0000", "1211", "2122")))

# The centre of each symbol on a card 180 high, by the card's number.
_CENTRES = ((90,), (65, 115), (40, 90, 140))


class Face(NamedTuple):
    code: str
    name: str
    svg: SafeString


def face_of(card: Card, viewer: Preferences) -> Face:
    return _face(card, viewer.palette, viewer.colour_marks)


def row_of(cards: Cards, size: str, viewer: Preferences) -> SafeString:
    """A few cards side by side, as one picture. Four are laid out as two pairs."""
    return _row(cards, size, viewer.palette, viewer.colour_marks)


def button_of(card: Card, slot_id: str, key: str, viewer: Preferences, *, oob: bool) -> SafeString:
    """A card in play. With `oob`, htmx swaps it for the button that has its id."""
    return _button(face_of(card, viewer), slot_id, key, oob)


@lru_cache(maxsize=4096)
def _button(face: Face, slot_id: str, key: str, oob: bool) -> SafeString:
    context = {"face": face, "id": slot_id, "key": key, "oob": oob}
    return render_to_string("cards/button.html", context)


@lru_cache(maxsize=4096)
def _row(cards: Cards, size: str, palette: Palette, marked: bool) -> SafeString:
    faces = [
        _face(card, palette, marked) for card in (paired_up(cards) if len(cards) == 4 else cards)
    ]
    return render_to_string("cards/row.html", {"faces": faces, "size": size})


@lru_cache(maxsize=4096)
def _face(card: Card, palette: Palette, marked: bool) -> Face:
    number, shape, shading, colour = values_of(card)
    context = {
        "ink": palette.colours[colour],
        "symbol": f"symbol-{shape}{shading}",
        "centres": _CENTRES[number],
        "mark": f"mark-{colour}" if marked else None,
    }
    return Face(
        code_of(card), card_name(card, palette), render_to_string("cards/face.svg", context)
    )
