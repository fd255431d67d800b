"""Making a game, and its page."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.players import current_player, ensure_player
from config.common.errors import error_page
from games.forms import ModeAndDateForm, parse
from games.models import Board
from games.selectors.access import find_game, is_shared
from games.selectors.moves import current_board
from games.services import lifecycle
from games.services.errors import LimitReached, Refused

from .access import turn_away
from .board import KEYS, state_context, whole_context
from .result import result_context


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    form = parse(ModeAndDateForm, request.POST)
    mode = form["mode"]
    if mode.is_daily and not request.user.is_authenticated:
        messages.info(request, f"{mode.name} needs an account, so that everyone gets one attempt.")
        return redirect_to_login(reverse("home"))
    try:
        return redirect(lifecycle.new_game(ensure_player(request), mode, form["date"]))
    except LimitReached as error:
        return error_page(request, 429, str(error), personal=True)
    except Refused as error:
        return error_page(request, 409, str(error))


@require_safe
@never_cache
@ensure_csrf_cookie
def game_page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    lifecycle.settle_overdue()
    if player := current_player(request):
        with suppress(Board.DoesNotExist):
            return _own_page(request, player, current_board(player, game_id))
    game = find_game(game_id)
    return redirect("review", game_id) if game and is_shared(game) else turn_away(request, game_id)


def _own_page(request: HttpRequest, player: User, board: Board) -> HttpResponse:
    if board.game.is_running:
        context = state_context(board, player) | whole_context(board, player) | {"keys": KEYS}
    else:
        context = result_context(request, board, player)
    return render(request, "games/game.html", context)
