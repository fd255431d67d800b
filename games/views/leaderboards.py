"""The leaderboards and public profiles."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from config.common.addresses import public_url
from config.common.requests import HtmxRequest
from games import days
from games.engine import MODES
from games.forms import LeaderboardForm, parse
from games.models import Period, RankedBy
from games.presenters.leaderboards import present_leaderboard
from games.presenters.profile import present_profile
from games.selectors.leaderboards import Leaderboard

from .records import status_of_page


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def leaderboards(request: HtmxRequest) -> HttpResponse:
    form = parse(LeaderboardForm, request.GET)
    chosen = Leaderboard.of(form["mode"], Period(form["period"]), form["date"] or days.today())
    chosen = chosen.by(RankedBy(form["by"]))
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
        "profile": present_profile(player),
        "link": public_url(request, player.get_absolute_url()),
    }
    return render(request, "leaderboards/profile.html", context)
