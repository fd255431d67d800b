"""The POSTs of a running game. Each answers 200 with fragments for whatever the game made of it."""

import re
from collections.abc import Callable
from functools import wraps
from typing import TypeAlias
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts.models import User
from accounts.players import current_player
from config.common.addresses import public_url
from config.common.errors import error_page
from config.common.requests import HtmxRequest, arrival_of, mark_as_move
from games.engine import MalformedClaim
from games.errors import LimitReached
from games.forms import ClaimForm, HintForm, TurnForm, parse
from games.models import Board
from games.presenters.board import present_reply
from games.presenters.preferences import present_preferences, stamp_of
from games.presenters.result import present_result
from games.services import assists, claims, lifecycle

from .access import retry_if_gone, turn_away

SMALL_REPLY_BYTES = 4 * 1024
# The indents of the templates would otherwise travel with every reply.
_INDENT = re.compile(r"\n\s+")

Move: TypeAlias = Callable[[HtmxRequest, User, UUID], HttpResponse]


def _move(view: Move) -> Callable[[HtmxRequest, UUID], HttpResponse]:
    @mark_as_move
    @require_POST
    @retry_if_gone
    @wraps(view)
    def wrapper(request: HtmxRequest, game_id: UUID) -> HttpResponse:
        player = current_player(request)
        try:
            return view(request, player, game_id) if player else turn_away(request, game_id)
        except Board.DoesNotExist:
            return turn_away(request, game_id)

    return wrapper


def _gzip_if_large(view: Move) -> Move:
    """A drill's reply holds two whole boards. Most others are too small to repay the time."""

    @wraps(view)
    def wrapper(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
        response = view(request, player, game_id)
        if len(response.content) <= SMALL_REPLY_BYTES:
            return response
        return gzip_page(lambda _: response)(request)

    return wrapper


def _reply(
    request: HtmxRequest,
    player: User,
    board: Board,
    *,
    shown: Board | None = None,
    verdict: claims.Verdict | None = None,
    tell_hints: bool = False,
) -> HttpResponse:
    """`shown` is the board that the page has, if we know it to be current."""
    # A reply holds only some of the page's words, so a new language takes a new page.
    if request.POST.get("language") not in {None, get_language()}:
        return HttpResponseClientRefresh()
    if not board.game.is_running:
        is_too_late = verdict is not None and verdict.outcome is claims.Outcome.NOT_LIVE
        return _ending(request, player, board, is_too_late=is_too_late)
    # After a change of settings, new cards alone would not match those that stay.
    is_outdated = request.POST.get("stamp") not in {None, stamp_of(player)}
    reply = present_reply(
        board, player, shown=None if is_outdated else shown, verdict=verdict, tell_hints=tell_hints
    )
    context = {"reply": reply, "viewer": player}
    response = HttpResponse(_INDENT.sub("\n", render_to_string("games/_reply.html", context)))
    if is_outdated:
        trigger_client_event(response, "preferences", present_preferences(player)._asdict())
    return response


def _ending(request: HtmxRequest, player: User, board: Board, *, is_too_late: bool) -> HttpResponse:
    # The middleware leaves moves alone, but this reply ranks the result among other players' games.
    lifecycle.settle_overdue()
    # The result asks about its player, who need not be read again.
    board.game.player = player
    result = present_result(board, player, public_url(request, "/"))
    context = {"game": board.game, "result": result, "is_too_late": is_too_late}
    return render(request, "games/_ending.html", context)


def _if_turn(turn: int | None, board: Board) -> Board | None:
    return board if turn == board.turn else None


@_move
@gzip_page
def start(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
    """Repeating it changes nothing, so the page also sends it to catch up with the server."""
    turn = parse(TurnForm, request.POST)["turn"]
    board = lifecycle.start_game(player, game_id)
    return _reply(request, player, board, shown=_if_turn(turn, board))


@_move
@_gzip_if_large
def claim(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
    form = ClaimForm.read(request.POST)
    try:
        verdict = claims.submit_claim(
            player, game_id, form["card"], form["claim_id"], arrival_of(request), turn=form["turn"]
        )
    except MalformedClaim as error:
        raise BadRequest(str(error)) from None
    except LimitReached as error:
        return error_page(request, 429, str(error))
    shown = _if_turn(form["turn"], verdict.before)
    return _reply(request, player, verdict.after, shown=shown, verdict=verdict)


@_move
@_gzip_if_large
def hint(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
    form = parse(HintForm, request.POST)
    board = assists.give_hint(
        player, game_id, form["hints"], arrival_of(request), turn=form["turn"], look=form["look"]
    )
    shown = _if_turn(form["turn"], board)
    return _reply(request, player, board, shown=shown, tell_hints=True)


@_move
def pause(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
    return _reply(request, player, assists.pause(player, game_id, arrival_of(request)))


@_move
def resume(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
    return _reply(request, player, assists.resume(player, game_id))


@_move
def give_up(request: HtmxRequest, player: User, game_id: UUID) -> HttpResponse:
    return _reply(request, player, lifecycle.give_up(player, game_id, arrival_of(request)))
