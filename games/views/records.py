"""A player's stats."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from config.common.requests import HtmxRequest
from games.engine import MODES
from games.forms import DEFAULT_MODE, DaysForm, StatsForm, parse
from games.presenters.lists import Paging
from games.presenters.stats import present_stats
from games.selectors.stats import mode_to_show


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
