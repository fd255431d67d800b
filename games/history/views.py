from http import HTTPStatus

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from config.common.requests import HtmxRequest
from games.engine import MODES
from games.forms import DaysForm, ModeField, count_field, one_of, parse
from games.models import Game
from games.occasions import OCCASIONS
from games.views.records import status_of_page

from .presenters import Filters, history, present_history

PAGE_SIZE = 50


class HistoryForm(forms.Form):
    mode = ModeField(required=False)
    # It lists the drills alone, unless a mode is named.
    drills = forms.BooleanField(required=False)
    # The games at the two ends of a run, such as the games of an average.
    first = forms.UUIDField(required=False)
    last = forms.UUIDField(required=False)
    sort = one_of("date", "result", initial="date")
    page = count_field(least=1, initial=1)


class FilterForm(DaysForm):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        names = {key: occasion.name for key, occasion in OCCASIONS.items()}
        unknown = gettext("Choose one of {values}.").format(values=", ".join(names))
        self.fields["occasion"] = forms.ChoiceField(
            label=gettext("Kind of game"),
            required=False,
            choices=[("", gettext("All kinds")), *names.items()],
            error_messages={"invalid_choice": unknown},
        )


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
    return render(request, "history/page.html", context, status=status)
