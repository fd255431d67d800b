from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from config.common.addresses import public_url
from config.common.requests import HtmxRequest
from games.forms import TurnForm, parse
from games.occasions import occasion_of
from games.presenters.review import present_review, present_step
from games.selectors.access import find_game, may_review
from games.selectors.replay import replay

from .access import retry_if_gone, turn_away


@require_safe
@never_cache
@vary_on_headers("HX-Request")
@retry_if_gone
def review(request: HtmxRequest, game_id: UUID) -> HttpResponse:
    turn = parse(TurnForm, request.GET)["turn"] or 0
    player, game = current_player(request), find_game(game_id)
    if game is None or not may_review(game, player):
        return turn_away(request, game_id, then=request.get_full_path())
    if game.is_running:
        raise Http404(gettext("This game is still running. It can be reviewed once it ends."))

    step, occasion = None, occasion_of(game)
    if not (secret := occasion.secret(game, player)):
        steps = replay(game)
        if turn >= len(steps):
            raise Http404(gettext("This game has no board at turn %(turn)s.") % {"turn": turn})
        step = present_step(game, steps, turn, player or User())
    if step and request.htmx:
        return render(request, "review/_step.html", {"step": step})
    around = present_review(game, player, secret, link=public_url(request, _path_to(request, turn)))
    context = {"game": game, "review": around, "step": step}
    return render(request, "review/page.html", context | {"occasion": occasion})


def _path_to(request: HtmxRequest, turn: int) -> str:
    return f"{request.path}?turn={turn}" if turn else request.path
