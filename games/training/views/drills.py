from random import SystemRandom
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import ensure_player
from config.common.errors import error_page
from games.errors import LimitReached, Refused
from games.forms import must_ask, parse
from games.models import Game
from games.presenters.restart import RESTART_LABEL, present_restart
from games.training.forms import DrillForm
from games.training.kinds import RETRY
from games.training.presenters.drills import DrillButton, feature_key
from games.training.presenters.queue import present_empty_queue
from games.training.selectors.queue import can_be_retried
from games.training.services import drills


@require_POST
def new_drill(request: HttpRequest) -> HttpResponse:
    form = parse(DrillForm, request.POST)
    player, random = ensure_player(request), SystemRandom()

    def keep(running: Game) -> bool:
        return must_ask(form, running) and running.started_at is not None

    try:
        if form["game"]:
            mode, plan = RETRY, drills.plan_retry_of(_own_game(player, form["game"]), random)
        else:
            mode = form["drill"]
            plan = drills.plan_drill(player, mode, form["feature"], random)
        game = drills.deal_drill(plan, mode, keep)
    except drills.NothingDue:
        return render(request, "training/nothing_due.html", {"empty": present_empty_queue(player)})
    except LimitReached as error:
        return error_page(request, 429, str(error), personal=True)
    except Refused as error:
        return error_page(request, 409, str(error))
    if game.started_at is None:
        return redirect(game)
    button = DrillButton(mode.key, str(RESTART_LABEL), feature_key(form["feature"]), form["game"])
    return render(request, "games/restart.html", {"question": present_restart(game, button)})


def _own_game(player: User, game_id: UUID) -> Game:
    ended = player.games.filter(started_at__isnull=False, ended_at__isnull=False)
    game = ended.filter(uuid=game_id).first()
    if game is None or not can_be_retried(game.rules):
        raise Http404(gettext("You have no ended game here whose boards can be tried again."))
    return game
