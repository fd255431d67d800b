from datetime import date

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext

from games.forms import ModeField, count_field, one_of
from games.occasions import OCCASIONS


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
