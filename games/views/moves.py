"""The POSTs of a running game. Each answers 200 with fragments for whatever the game made of it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import current_player
from config.common.arrival import arrival_of
from config.common.errors import error_page
from config.common.moves import mark_as_move
from games.engine import MalformedClaim
from games.forms import ClaimForm, HintForm, TurnForm, parse
from games.models import Board
from games.services import assists, claims, lifecycle
from games.services.errors import LimitReached

from .access import turn_away
from .board import changes_context, hint_context, state_context, verdict_context, whole_context
from .result import result_context


def _move(
    view: Callable[[HttpRequest, User, UUID], HttpResponse],
) -> Callable[[HttpRequest, UUID], HttpResponse]:
    @mark_as_move
    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, game_id: UUID) -> HttpResponse:
        player = current_player(request)
        try:
            return view(request, player, game_id) if player else turn_away(request, game_id)
        except Board.DoesNotExist:
            return turn_away(request, game_id)

    return wrapper


def _reply(
    request: HttpRequest,
    player: User,
    board: Board,
    *,
    shown: Board | None = None,
    news: dict[str, Any] | None = None,
) -> HttpResponse:
    """`shown` is the board that the page has, if we know it to be current."""
    if not board.game.is_running:
        context = result_context(request, board, player) | (news or {})
        return render(request, "games/_ending.html", context)
    is_fresh = shown is not None and shown.turn != board.turn
    context = state_context(board, player, is_fresh=is_fresh) | (news or {})
    if shown and board.game.is_live:
        context |= changes_context(shown, board, player)
    else:
        context |= whole_context(board, player)
    return HttpResponse(render_to_string("games/_reply.html", context))


def _if_turn(turn: int | None, board: Board) -> Board | None:
    return board if turn == board.turn else None


@_move
def start(request: HttpRequest, player: User, game_id: UUID) -> HttpResponse:
    """Repeating it changes nothing, so the page also sends it to catch up with the server."""
    turn = parse(TurnForm, request.POST)["turn"]
    board = lifecycle.start_game(player, game_id)
    return _reply(request, player, board, shown=_if_turn(turn, board))


@_move
def claim(request: HttpRequest, player: User, game_id: UUID) -> HttpResponse:
    form = parse(ClaimForm, request.POST)
    try:
        verdict = claims.submit_claim(
            player, game_id, form["card"], form["claim_id"], arrival_of(request)
        )
    except MalformedClaim as error:
        raise BadRequest(str(error)) from None
    except LimitReached as error:
        return error_page(request, 429, str(error))
    shown = _if_turn(form["turn"], verdict.before)
    return _reply(
        request, player, verdict.after, shown=shown, news=verdict_context(verdict, player)
    )


@_move
def hint(request: HttpRequest, player: User, game_id: UUID) -> HttpResponse:
    form = parse(HintForm, request.POST)
    board = assists.give_hint(player, game_id, form["hints"], arrival_of(request))
    shown = _if_turn(form["turn"], board)
    return _reply(request, player, board, shown=shown, news=hint_context(board.game, player))


@_move
def pause(request: HttpRequest, player: User, game_id: UUID) -> HttpResponse:
    return _reply(request, player, assists.pause(player, game_id, arrival_of(request)))


@_move
def resume(request: HttpRequest, player: User, game_id: UUID) -> HttpResponse:
    return _reply(request, player, assists.resume(player, game_id))


@_move
def give_up(request: HttpRequest, player: User, game_id: UUID) -> HttpResponse:
    return _reply(request, player, lifecycle.give_up(player, game_id, arrival_of(request)))
