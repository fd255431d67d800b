"""The forms of a club's rounds."""

from datetime import date

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import days
from games.engine import MODES, Mode
from games.forms import DEFAULT_MODE, ModeField

from .forms import ClubNameField
from .models import NAME_LENGTH

_FURTHEST_DUE = 366 * days.DAY


class DueForm(forms.Form):
    due = forms.DateField(
        label=_("Due date (optional)"),
        help_text=_("The round closes by itself at the end of that day."),
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": _("Give a date as year-month-day, such as 2026-03-11.")},
    )

    def clean_due(self) -> date | None:
        due: date | None = self.cleaned_data["due"]
        if due and due < days.today():
            raise forms.ValidationError(gettext("That day is over. Choose today or a later day."))
        if due and due > days.today() + _FURTHEST_DUE:
            raise forms.ValidationError(gettext("Choose a day within the next year."))
        return due


class RoundForm(DueForm):
    mode = ModeField(required=False)
    name = ClubNameField(
        label=_("Name (optional)"),
        required=False,
        max_length=NAME_LENGTH,
        error_messages={
            "max_length": _("A round's name can have up to %(limit_value)s characters.")
        },
    )
    relaxed = forms.BooleanField(
        label=_("Relaxed"),
        help_text=_(
            "No clock, no penalty for a miss, and hints with no question. "
            "A mode with a time limit still ends when its time is up, with no countdown."
        ),
        required=False,
    )

    @property
    def chosen_mode(self) -> Mode:
        """A refused form keeps the mode that it was sent with."""
        return MODES.get(self.data.get("mode", ""), DEFAULT_MODE)


class ProjectorForm(forms.Form):
    times = forms.ChoiceField(required=False, choices=[("shown", "shown"), ("hidden", "hidden")])
