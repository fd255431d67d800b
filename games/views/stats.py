from django.db.models import Avg, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.forms import StatsForm, parse
from games.models import Game
from games.services.lifecycle import settle_overdue


@require_safe
@never_cache
def stats_page(request: HttpRequest) -> HttpResponse:
    form = parse(StatsForm, request.GET)
    settle_overdue()
    games = Game.objects.filter(player=current_player(request), mode=form["mode"].key).ranked()
    figures = games.aggregate(best=Min("time_ms"), mean=Avg("time_ms"))
    return render(request, "stats/page.html", form | figures)
