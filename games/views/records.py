"""A player's stats, the leaderboards and public profiles."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from config.common.requests import HtmxRequest
from games import days
from games.engine import MODES
from games.forms import DEFAULT_MODE, DaysForm, LeaderboardForm, StatsForm, parse
from games.models import Period
from games.presenters.leaderboards import present_bests, present_leaderboard
from games.presenters.lists import Paging, present_games
from games.presenters.stats import present_stats
from games.selectors.leaderboards import Leaderboard, recent_results
from games.selectors.stats import mode_to_show

RECENT_ON_A_PROFILE = 10


def status_of_page(request: HtmxRequest, paging: Paging) -> HTTPStatus:
    """Past the end a player sees the last page, and a script gets the 404 that it stops at.

    htmx would show nothing of a 404.
    """
    return HTTPStatus.NOT_FOUND if paging.past_the_end and not request.htmx else HTTPStatus.OK


@require_safe
@never_cache
@gzip_page
def stats_page(request: HtmxRequest) -> HttpResponse:
    query, form = parse(StatsForm, request.GET), DaysForm(request.GET)
    # htmx would show nothing of a 400.
    status = HTTPStatus.OK if form.is_valid() or request.htmx else HTTPStatus.BAD_REQUEST
    player = current_player(request)
    mode = query["mode"] or (mode_to_show(player, DEFAULT_MODE) if player else DEFAULT_MODE)
    last = None if query["last"] == "all" else int(query["last"])
    stats = present_stats(player, mode, last, form.days())
    context = {"stats": stats, "form": form, "mode": mode, "modes": MODES.values()}
    return render(request, "stats/page.html", context, status=status)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def leaderboards(request: HtmxRequest) -> HttpResponse:
    form = parse(LeaderboardForm, request.GET)
    chosen = Leaderboard.of(form["mode"], Period(form["period"]), form["date"] or days.today())
    board = present_leaderboard(chosen, form["page"], current_player(request))
    name = "_board.html" if request.htmx else "page.html"
    context = {"board": board, "modes": MODES.values()}
    status = status_of_page(request, board.paging)
    return render(request, f"leaderboards/{name}", context, status=status)


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    try:
        player = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        player = None
    if player is None or not (player.is_listed or player == request.user):
        raise Http404(gettext("There is no such player, or their profile is private."))
    context = {
        "player": player,
        "bests": present_bests(player),
        "rows": present_games(recent_results(player, RECENT_ON_A_PROFILE), "review"),
    }
    return render(request, "leaderboards/profile.html", context)
