from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import current_player
from games.engine import MODES, Mode
from games.forms import DEFAULT_MODE, StatsForm, parse
from games.presenters import charts
from games.selectors.history import mode_to_show
from games.selectors.stats import MOST_GAMES_FOR_FINDS, activity, personal_stats
from games.services.lifecycle import settle_overdue

WINDOWS = (("10", "Last 10"), ("100", "Last 100"), ("all", "All games"))


@require_safe
@never_cache
@gzip_page
def stats_page(request: HttpRequest) -> HttpResponse:
    form = parse(StatsForm, request.GET)
    settle_overdue()
    player = current_player(request)
    mode = form["mode"] or (mode_to_show(player, DEFAULT_MODE) if player else DEFAULT_MODE)
    context = form | {"mode": mode, "modes": MODES.values(), "windows": WINDOWS}
    if player:
        last = int(form["last"]) if form["last"].isdecimal() else None
        context |= _figures(player, mode, last)
    return render(request, "stats/page.html", context)


def _figures(player: User, mode: Mode, last: int | None) -> dict[str, Any]:
    stats, played = personal_stats(player, mode, last), activity(player, mode)
    has_trend = len(stats.results) > 1
    return {
        "stats": stats,
        "activity": played,
        "most_games": MOST_GAMES_FOR_FINDS,
        "trend": has_trend and charts.results_chart(stats.results, stats.earlier_best, mode),
        "histogram": stats.find_times and charts.histogram(stats.find_times),
        "calendar": played.games_by_day and charts.calendar(played.games_by_day),
    }
