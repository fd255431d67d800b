from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player, ensure_player
from config.common.errors import error_page
from games.errors import Refused
from games.forms import parse

from . import selectors, services
from .forms import FreshForm, NicknameForm, PlayForm


@require_POST
def from_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    form, player = parse(NicknameForm, request.POST), current_player(request)
    if player is None:
        raise Http404
    try:
        return redirect(services.challenge_from_game(player, game_id, form["nickname"]))
    except Refused as error:
        return error_page(request, 409, str(error))


@require_POST
def fresh(request: HttpRequest) -> HttpResponse:
    form = parse(FreshForm, request.POST)
    try:
        return redirect(
            services.fresh_challenge(ensure_player(request), form["mode"], form["nickname"])
        )
    except Refused as error:
        return error_page(request, 409, str(error))


@require_safe
def challenge_page(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    return render(request, "base.html")


@require_POST
def play(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    nickname, ending = (
        parse(NicknameForm, request.POST)["nickname"],
        parse(PlayForm, request.POST)["restart"],
    )
    if (challenge := selectors.find_challenge(challenge_id)) is None:
        raise Http404
    try:
        return redirect(
            services.start_attempt(ensure_player(request), challenge, nickname, ending=ending)
        )
    except Refused as error:
        return error_page(request, 409, str(error))
