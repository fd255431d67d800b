from datetime import date

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import days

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
