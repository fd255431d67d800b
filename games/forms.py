"""Every parameter passes through one of these before it reaches a query."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from games import days
from games.engine import MODES, Cards, Mode, RuleError, get_mode, parse_code
from games.models import Period
from games.models.records import CLAIM_ID_LENGTH

DEFAULT_MODE = next(iter(MODES.values()))
FIRST_DAILY = date(2026, 1, 1)


def parse(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """The clean values, with `initial` for one left out, or a 400 that names the cause."""
    form = form_class(data)
    if not form.is_valid():
        raise BadRequest(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return {
        name: form.fields[name].initial if value in {None, ""} else value
        for name, value in form.cleaned_data.items()
    }


class ModeField(forms.Field):
    def to_python(self, value: str | None) -> Mode | None:
        try:
            return get_mode(value) if value else None
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


class CardsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> Cards:
        try:
            return tuple(map(parse_code, value or ()))
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


class DailyDateField(forms.DateField):
    def __init__(self) -> None:
        messages = {"invalid": "Give a date as year-month-day, such as 2026-03-11."}
        super().__init__(required=False, input_formats=["%Y-%m-%d"], error_messages=messages)

    def validate(self, value: date | None) -> None:
        if value and not FIRST_DAILY <= value <= days.today():
            raise forms.ValidationError(
                f"There is a Daily for each day from {FIRST_DAILY} to today."
            )


def _count(*, least: int = 0, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=least, max_value=10**6, initial=initial)


def _one_of(*values: str, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        required=False,
        choices=[(value, value) for value in values],
        initial=initial,
        error_messages={"invalid_choice": f"Choose one of {', '.join(values)}."},
    )


class ModeAndDateForm(forms.Form):
    mode = ModeField(required=False, initial=DEFAULT_MODE)
    date = DailyDateField()

    def clean_date(self) -> Any:
        mode = self.cleaned_data.get("mode") or DEFAULT_MODE
        if self.cleaned_data["date"] and not mode.is_daily:
            raise forms.ValidationError(f"{mode.name} takes no date.")
        return self.cleaned_data["date"]


class TurnForm(forms.Form):
    turn = _count()


class ClaimForm(TurnForm):
    card = CardsField()
    claim_id = forms.CharField(max_length=CLAIM_ID_LENGTH, strip=False)


class HintForm(TurnForm):
    hints = _count()


class HistoryForm(forms.Form):
    mode = ModeField(required=False)
    sort = _one_of("date", "result", initial="date")
    page = _count(least=1, initial=1)


class StatsForm(forms.Form):
    mode = ModeField(required=False)
    last = _one_of("10", "100", "all", initial="100")


class LeaderboardForm(ModeAndDateForm):
    period = _one_of(*Period.values, initial=Period.ALL)
    page = _count(least=1, initial=1)
