"""Cards, times and results in templates."""

from collections.abc import Iterable
from copy import copy
from datetime import datetime
from typing import Any

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import palettes
from games import wording
from games.engine import Card, Cards, Fault, Mode
from games.faces import EXAMPLE_SET, face_of, row_of
from games.models import Game
from games.models.fields import write_cards
from games.selectors.replay import Step

register = template.Library()

NOTHING = "\N{EN DASH}"

register.filter(wording.a_claim)
register.filter(wording.clock)
register.filter("codes", write_cards)


@register.simple_tag(takes_context=True)
def card_row(context: Context, cards: Iterable[Card], size: str = "") -> SafeString:
    return row_of(tuple(cards), size, context["viewer"])


@register.inclusion_tag("cards/board.html", takes_context=True)
def laid_cards(context: Context, cards: Cards, step: Step) -> dict[str, Any]:
    viewer = context["viewer"]
    return {
        "cards": [(face_of(card, viewer), card in step.taken, card in step.hints) for card in cards]
    }


@register.simple_tag(takes_context=True)
def explain(context: Context, faults: tuple[Fault, ...]) -> str:
    return wording.explain(faults, context["viewer"].palette)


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


@register.filter
def duration(ms: float | None) -> str:
    return NOTHING if ms is None else wording.duration(ms)


@register.filter
def seconds(ms: float | None) -> str:
    return NOTHING if ms is None else wording.seconds(ms)


@register.filter
def figure(value: float | None, mode: Mode) -> str:
    return NOTHING if value is None else wording.figure(value, mode)


@register.filter
def result(game: Game) -> str:
    if game.time_ms is None:
        return "In progress" if game.is_running else "Did not finish"
    return wording.figure(game.rules.measure(game.turn, game.time_ms), game.rules)


@register.filter
def moment(value: datetime) -> SafeString:
    """In the site's time zone, until site.js rewrites it in the viewer's."""
    local = timezone.localtime(value)
    text = f"{local.day} {local:%b %Y, %H:%M %Z}"
    return format_html('<time datetime="{}" data-local>{}</time>', value.isoformat(), text)
