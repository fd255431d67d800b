"""The filters that a player fills in on History. A mistake in one is shown beside its field."""

from datetime import date

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext

from games.presenters.occasions import occasion_names


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d", "%Y/%m/%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": gettext("Give a date as year-month-day, such as 2026-03-11.")},
    )


class FilterForm(forms.Form):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        names = occasion_names()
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
