from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from config.common.requests import HtmxRequest
from games.engine import MODES
from games.forms import parse
from games.models import Game
from games.views.paging import status_of_page

from .forms import FilterForm, HistoryForm
from .presenters import present_history
from .selectors import Filters, history

PAGE_SIZE = 50


@require_safe
@never_cache
def history_page(request: HtmxRequest) -> HttpResponse:
    query, form = parse(HistoryForm, request.GET), FilterForm(request.GET)
    is_valid = form.is_valid()
    filters = Filters(
        mode=query["mode"],
        drills=query["drills"] and not query["mode"],
        occasion=form.cleaned_data.get("occasion", ""),
        days=form.days(),
        run=tuple(filter(None, (query["first"], query["last"]))),
    )
    games = Game.objects.none()
    if is_valid and (player := current_player(request)):
        games = history(player, filters, by_result=query["sort"] == "result")
    page = Paginator(games, PAGE_SIZE).get_page(query["page"])
    shown = present_history(page, query["page"], filters, query["sort"])
    context = {"history": shown, "form": form, "mode": filters.mode, "modes": MODES.values()}
    status = status_of_page(request, shown.paging)
    if not (is_valid or request.htmx):
        status = HTTPStatus.BAD_REQUEST
    return render(request, "games/history.html", context, status=status)
