from datetime import date

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from config.common.addresses import public_url
from games import days
from games.daily.presenters.page import present_page
from games.forms import parse
from games.presenters import dates

from .deals import FIRST_DAY


class CalendarForm(forms.Form):
    month = forms.DateField(
        required=False,
        input_formats=["%Y-%m"],
        error_messages={"invalid": _("Write the month as year-month, such as 2026-01.")},
    )

    def clean_month(self) -> date | None:
        month: date | None = self.cleaned_data["month"]
        if month and not FIRST_DAY <= month <= days.today():
            raise forms.ValidationError(gettext("There is no Daily in that month."))
        return month


@require_safe
@never_cache
def daily_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    asked = _puzzle_date(day) if day else None
    month = parse(CalendarForm, request.GET)["month"]
    page = present_page(current_player(request), asked, month, public_url(request, "/"))
    return render(request, "daily/page.html", {"page": page})


def _puzzle_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        message = gettext("That is not a date. Write it as year-month-day, such as 2026-01-31.")
        raise Http404(message) from None
    if day > days.today():
        raise Http404(gettext("The Daily for %(date)s is not out yet.") % {"date": day})
    if day < FIRST_DAY:
        raise Http404(gettext("The first Daily was on %(date)s.") % {"date": dates.day(FIRST_DAY)})
    return day
