from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from games.forms import TurnForm, parse
from games.presenters.review import present_step
from games.selectors.access import cards_are_secret, find_game, is_shared
from games.selectors.replay import replay
from games.services.lifecycle import settle_overdue

from .access import turn_away


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    turn = parse(TurnForm, request.GET)["turn"] or 0
    settle_overdue()
    player, game = current_player(request), find_game(game_id)
    if game is None or not (game.player == player or is_shared(game)):
        return turn_away(request, game_id, then=request.path)
    if game.is_running:
        raise Http404("This game is still running. It can be reviewed once it ends.")

    context: dict[str, Any] = {
        "game": game,
        "mode": game.rules,
        "is_shared": is_shared(game),
        "link": request.build_absolute_uri(request.path),
    }
    if not cards_are_secret(game, player):
        steps = replay(game)
        if turn >= len(steps):
            raise Http404(f"This game has no board at turn {turn}.")
        context["step"] = present_step(game, steps, turn, player or User())
    name = "_step.html" if request.headers.get("HX-Request") and "step" in context else "page.html"
    return render(request, f"review/{name}", context)
