"""The settings, as a running game's page reaches them."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.players import current_player
from accounts.preferences.services import save_settings
from accounts.preferences.views import edit_settings
from config.common.htmx import HtmxRequest
from games.forms import parse
from games.models import Game
from games.presenters.preferences import stamp_of
from games.selectors.access import find_game

from .access import turn_away


class SoundForm(forms.Form):
    sound = forms.ChoiceField(choices=[("true", "on"), ("false", "off")])
    stamp = forms.CharField(required=False)


def _own_game(request: HtmxRequest, game_id: UUID) -> Game | None:
    game = find_game(game_id)
    return game if game and game.player == current_player(request) else None


@require_POST
def switch_sound(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    """Saves that one setting, and answers with the stamp that the page's moves should now send."""
    game = _own_game(request, game_id)
    if game is None:
        return turn_away(request, game_id)
    form, player = parse(SoundForm, request.POST), game.player
    # A page that has missed another change keeps its old stamp, so that its next move redraws it.
    was_current = form["stamp"] == stamp_of(player)
    player.sound = form["sound"] == "true"
    save_settings(player.pk, {"sound": player.sound})
    return JsonResponse({"stamp": stamp_of(player) if was_current else form["stamp"]})


@require_http_methods(["GET", "HEAD", "POST"])
def game_settings(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    """The settings page with a link back to the game, where saving leads too."""
    game = _own_game(request, game_id)
    if game is None:
        # Whoever is here now has settings of their own, but no way into this game.
        return edit_settings(request)
    if request.method == "GET":
        messages.info(request, _way_back(game))
    response = edit_settings(request)
    return redirect(game) if isinstance(response, HttpResponseRedirect) else response


def _way_back(game: Game) -> str:
    warning = gettext("The clock is still running.") if game.is_live else ""
    link = gettext("Back to your game")
    return format_html('{} <a href="{}">{}</a>', warning, game.get_absolute_url(), link)
