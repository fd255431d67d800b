from datetime import date
from http import HTTPStatus

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from config.common.requests import HtmxRequest
from games.engine import MODES
from games.forms import ModeField, count_field, one_of, parse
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


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d", "%Y/%m/%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": gettext("Give a date as year-month-day, such as 2026-03-11.")},
    )


class FilterForm(forms.Form):
    """The filters that a player fills in. A mistake in one is shown beside its field."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        names = {key: occasion.name for key, occasion in OCCASIONS.items()}
        unknown = gettext("Choose one of {values}.").format(values=", ".join(names))
        self.fields = {
            "from": _day_field(pgettext("first day of a range", "From")),
            "to": _day_field(pgettext("last day of a range", "To")),
            "occasion": forms.ChoiceField(
                label=gettext("Kind of game"),
                required=False,
                choices=[("", gettext("All kinds")), *names.items()],
                error_messages={"invalid_choice": unknown},
            ),
        }

    def days(self) -> tuple[date, date] | None:
        """In order, whichever way round they were given. An end that is left out is open."""
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if not (first or last):
            return None
        first, last = sorted((first or date.min, last or date.max))
        return first, last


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
