"""Making a game, and its page."""

from contextlib import suppress
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.players import current_player, ensure_player
from config.common.addresses import public_url
from config.common.requests import HtmxRequest
from games.forms import NewGameForm, parse
from games.models import Board
from games.occasions import RELAXED, can_be_relaxed, occasion_of
from games.presenters.board import present_play
from games.presenters.result import present_result
from games.selectors.access import find_game, may_review
from games.selectors.moves import current_board
from games.services import lifecycle

from .access import retry_if_gone, turn_away
from .relaxed import remember
from .starting import answers_refusals, consent_in
from .way_in import way_into


@require_POST
@answers_refusals
def new_game(request: HttpRequest) -> HttpResponse:
    form, consent = parse(NewGameForm, request.POST), consent_in(request, unless_told="replace")
    player, mode = ensure_player(request), form["mode"]
    occasion = RELAXED if form["relaxed"] else None
    game = lifecycle.new_game(player, mode, form["date"], occasion=occasion, consent=consent)
    if can_be_relaxed(mode):
        remember(player, is_relaxed=form["relaxed"])
    return way_into(request, game)


@require_safe
@gzip_page
@never_cache
@ensure_csrf_cookie
@retry_if_gone
def game_page(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    if player := current_player(request):
        with suppress(Board.DoesNotExist):
            return _own_page(request, player, current_board(player, game_id))
    game = find_game(game_id)
    if game and game.player != player and may_review(game, player):
        return redirect("review", game_id)
    return turn_away(request, game_id)


def _own_page(request: HttpRequest, player: User, board: Board) -> HttpResponse:
    game = board.game
    play = present_play(board, player) if game.is_running else None
    result = None if play else present_result(board, player, public_url(request, "/"))
    context = {"game": game, "play": play, "result": result, "occasion": occasion_of(game)}
    return render(request, "games/game.html", context)


@require_safe
@gzip_page
@never_cache
@retry_if_gone
def result_details(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    """The parts of a result that its game's last reply leaves for the page to fetch."""
    if player := current_player(request):
        with suppress(Board.DoesNotExist):
            return _own_details(request, player, current_board(player, game_id))
    return turn_away(request, game_id)


def _own_details(request: HttpRequest, player: User, board: Board) -> HttpResponse:
    game = board.game
    if game.is_running or occasion_of(game).is_relaxed:
        raise Http404(gettext("This game has no details to show."))
    # The result asks about its player, who need not be read again.
    game.player = player
    result = present_result(board, player, public_url(request, "/"))
    return render(request, "games/_after_ending.html", {"game": game, "result": result})
