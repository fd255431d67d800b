from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.engine import MODES, Mode
from games.forms import DEFAULT_MODE, FIRST_DAILY
from games.models import Game
from games.presenters.faces import EXAMPLE_SET
from games.selectors.bests import personal_bests
from games.selectors.daily import DailyStatus, daily_status
from games.selectors.history import resumable_games
from games.services.lifecycle import settle_overdue


class Offer(NamedTuple):
    mode: Mode
    best: Game | None
    running: Game | None
    daily: DailyStatus | None


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    settle_overdue()
    player = current_player(request)
    bests = personal_bests(player) if player else {}
    running = resumable_games(player) if player else {}
    offers = [
        Offer(
            mode,
            bests.get(mode.key),
            running.get(mode.key),
            daily_status(player, mode) if mode.is_daily else None,
        )
        for mode in MODES.values()
    ]
    context = {
        "offers": offers,
        "is_new": not bests,
        "default_mode": DEFAULT_MODE,
        "running": running.get(DEFAULT_MODE.key),
        "example": EXAMPLE_SET,
        "first_daily": FIRST_DAILY,
    }
    return render(request, "home.html", context)
