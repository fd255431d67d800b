from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.engine import MODES
from games.forms import DEFAULT_MODE, StatsForm, parse
from games.presenters.stats import present_stats
from games.selectors.stats import mode_to_show


@require_safe
@never_cache
@gzip_page
def stats_page(request: HttpRequest) -> HttpResponse:
    form = parse(StatsForm, request.GET)
    player = current_player(request)
    mode = form["mode"] or (mode_to_show(player, DEFAULT_MODE) if player else DEFAULT_MODE)
    last = None if form["last"] == "all" else int(form["last"])
    context = {"stats": present_stats(player, mode, last), "mode": mode, "modes": MODES.values()}
    return render(request, "stats/page.html", context)
