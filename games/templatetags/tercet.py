"""Cards, times and results in templates."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from accounts import palettes
from games.engine import Card, Mode
from games.models import Game
from games.models.fields import write_cards
from games.occasions import occasion_of
from games.parts import play_button
from games.presenters import wording
from games.presenters.faces import EXAMPLE_SET, Look, row_of

register = template.Library()

register.filter("codes", write_cards)
register.filter(wording.clock)
register.filter(wording.duration)
register.filter(wording.figure)
register.filter(wording.mode_name)
register.filter(wording.mode_rule)
register.filter(wording.result)
register.filter(wording.seconds)
register.filter(wording.summary)
register.simple_tag(play_button)


@register.filter
def practice_tag(game: Game) -> str:
    return str(occasion_of(game).practice_tag)


@register.simple_tag(takes_context=True)
def card_row(context: Context, cards: Iterable[Card], size: str = "") -> SafeString:
    return row_of((tuple(cards),), size, Look.of(context["viewer"]))


@register.simple_tag(takes_context=True)
def claim_row(context: Context, cards: Iterable[Card], mode: Mode, size: str = "") -> SafeString:
    """The cards of a claim, grouped as the mode's pattern groups them."""
    return row_of(mode.pattern.grouped(tuple(cards)), size, Look.of(context["viewer"]))


@register.inclusion_tag("cards/preview.html", takes_context=True)
def palette_preview(context: Context) -> dict[str, Any]:
    """One card of each colour, marked, for settings.js to repaint as the form changes."""
    viewer = copy(context["viewer"])
    viewer.colour_marks = True
    return {
        "viewer": viewer,
        "cards": EXAMPLE_SET,
        "standard": palettes.STANDARD.colours,
        "colour_blind": palettes.COLOUR_BLIND.colours,
    }
