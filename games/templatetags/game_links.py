from django import template
from django.urls import Resolver404, resolve

from games.selectors.access import find_game, is_shared

register = template.Library()


@register.filter
def leads_to_unshared_game(address: str | None) -> bool:
    """Whether the address is that of a member's game which only they can open."""
    try:
        match = resolve((address or "").partition("?")[0])
    except Resolver404:
        return False
    game = find_game(match.kwargs["game_id"]) if match.url_name in {"game", "review"} else None
    return game is not None and not game.player.is_guest and not is_shared(game)
