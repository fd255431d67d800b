"""Cards, times, results and the parts that every page shares, in templates."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.urls import Resolver404, resolve
from django.utils.safestring import SafeString

from accounts import palettes
from config.common.addresses import public_url
from games import parts
from games.engine import Card, Mode
from games.models import Game
from games.models.fields import write_cards
from games.occasions import occasion_of
from games.presenters import wording
from games.presenters.faces import EXAMPLE_SET, Look, row_of, sprite
from games.presenters.navigation import Navigation, present_navigation
from games.presenters.relaxed import shown_result, usual_button
from games.selectors.access import find_game, is_shared

register = template.Library()

register.filter("codes", write_cards)
register.filter(wording.clock)
register.filter(wording.duration)
register.filter(wording.figure)
register.filter(wording.mode_name)
register.filter(wording.mode_rule)
register.filter("result", shown_result)
register.filter(wording.seconds)
register.filter(wording.summary)
register.simple_tag(sprite)


@register.simple_tag(takes_context=True)
def play_button(
    context: Context, mode: Mode, label: str = "", clock: str = ""
) -> parts.StartButton:
    """`clock` is "on" or "off" for a button that does not follow the viewer's choice."""
    if clock:
        return parts.play_button(mode, label, relaxed=clock == "off")
    return usual_button(context["viewer"], mode, label)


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


@register.filter
def leads_to_unshared_game(address: str | None) -> bool:
    """Whether the address is that of a member's game which only they can open."""
    try:
        match = resolve((address or "").partition("?")[0])
    except Resolver404:
        return False
    game = find_game(match.kwargs["game_id"]) if match.url_name in {"game", "review"} else None
    return game is not None and not game.player.is_guest and not is_shared(game)


@register.simple_tag
def site_name() -> str:
    """A tag, since a page that is drawn with no request gets nothing from context processors."""
    return settings.TERCET_SITE_NAME


@register.simple_tag
def site_contact() -> str:
    return settings.TERCET_CONTACT


@register.simple_tag(takes_context=True)
def site_navigation(context: Context) -> Navigation:
    # The page for a server error is drawn with no request, and a 404 may have matched no route.
    request = context.get("request")
    if request is None or request.resolver_match is None:
        return present_navigation(path="", route="")
    return present_navigation(request.path, request.resolver_match.url_name)


@register.inclusion_tag("_preview.html", takes_context=True)
def preview(
    context: template.Context, *, title: str, description: str, picture: str
) -> dict[str, str]:
    """The tags that a chat reads. `picture` names a file in games/static/games/previews."""
    request = context["request"]
    return {
        "title": title,
        "description": description,
        "url": public_url(request, request.get_full_path()),
        "picture_url": public_url(request, static(f"games/previews/{picture}.png")),
    }
