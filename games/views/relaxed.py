"""The switch between timed and relaxed play."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import current_player, ensure_player
from accounts.preferences.services import save_settings
from accounts.returning import is_on_site
from games.forms import SwitchField, parse


class RelaxedForm(forms.Form):
    relaxed = SwitchField(required=False)
    next = forms.CharField(required=False, initial="")


def remember(player: User, *, is_relaxed: bool) -> None:
    if player.plays_relaxed != is_relaxed:
        save_settings(player.pk, {"plays_relaxed": is_relaxed})


@require_POST
def switch_relaxed(request: HttpRequest) -> HttpResponse:
    form = parse(RelaxedForm, request.POST)
    # A visitor already has timed games, and needs no guest to keep them.
    if player := ensure_player(request) if form["relaxed"] else current_player(request):
        remember(player, is_relaxed=form["relaxed"])
    is_way_back = form["next"].startswith("/") and is_on_site(request, form["next"])
    return redirect(form["next"] if is_way_back else reverse("home"))
