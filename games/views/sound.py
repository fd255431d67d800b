"""The board's sound switch."""

from uuid import UUID

from django import forms
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.players import current_player
from accounts.preferences.services import save_settings
from config.common.requests import HtmxRequest
from games.forms import parse
from games.presenters.preferences import stamp_of
from games.selectors.access import find_game

from .access import turn_away


class SoundForm(forms.Form):
    sound = forms.ChoiceField(choices=[("true", "on"), ("false", "off")])
    stamp = forms.CharField(required=False)


@require_POST
def switch_sound(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    """Saves that one setting, and answers with the stamp that the page's moves should now send."""
    game = find_game(game_id)
    if game is None or game.player != current_player(request):
        return turn_away(request, game_id)
    form, player = parse(SoundForm, request.POST), game.player
    # A page that has missed another change keeps its old stamp, so that its next move redraws it.
    was_current = form["stamp"] == stamp_of(player)
    player.sound = form["sound"] == "true"
    save_settings(player.pk, {"sound": player.sound})
    return JsonResponse({"stamp": stamp_of(player) if was_current else form["stamp"]})
