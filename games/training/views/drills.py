from random import SystemRandom
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import ensure_player
from games.forms import parse
from games.models import Game
from games.training.forms import DrillForm
from games.training.models import RETRY
from games.training.presenters.queue import present_empty_queue
from games.training.selectors.queue import can_be_retried
from games.training.services import drills
from games.views.starting import answers_refusals, consent_in


@require_POST
@answers_refusals
def new_drill(request: HttpRequest) -> HttpResponse:
    form, consent = parse(DrillForm, request.POST), consent_in(request, unless_told="replace")
    player, random = ensure_player(request), SystemRandom()

    try:
        if form["game"]:
            mode, plan = RETRY, drills.plan_retry_of(_own_game(player, form["game"]), random)
        else:
            mode = form["drill"]
            plan = drills.plan_drill(player, mode, form["feature"], random)
        return redirect(drills.deal_drill(plan, mode, consent))
    except drills.NothingDue:
        return render(request, "training/nothing_due.html", {"empty": present_empty_queue(player)})


def _own_game(player: User, game_id: UUID) -> Game:
    ended = player.games.filter(started_at__isnull=False, ended_at__isnull=False)
    game = ended.filter(uuid=game_id).first()
    if game is None or not can_be_retried(game.rules):
        raise Http404(gettext("You have no ended game here whose boards can be tried again."))
    return game
