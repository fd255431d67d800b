"""Every parameter passes through one of these before it reaches a query."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import MODES, Cards, Mode, RuleError, UnknownMode, get_mode, parse_code
from games.errors import Refused
from games.models import Game, Period
from games.models.records import CLAIM_ID_LENGTH
from games.occasions import usual_occasion

DEFAULT_MODE = next(iter(MODES.values()))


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
        except UnknownMode:
            raise forms.ValidationError(
                _("There is no mode %(mode)r. The modes are %(modes)s."),
                params={"mode": str(value)[:20], "modes": ", ".join(MODES)},
            ) from None


class CardsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> Cards:
        try:
            return tuple(map(parse_code, value or ()))
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


def _count(*, least: int = 0, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=least, max_value=10**6, initial=initial)


def one_of(*values: str, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        required=False,
        choices=[(value, value) for value in values],
        initial=initial,
        error_messages={
            "invalid_choice": format_lazy(_("Choose one of {values}."), values=", ".join(values))
        },
    )


class ModeAndDateForm(forms.Form):
    mode = ModeField(required=False, initial=DEFAULT_MODE)
    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": _("Give a date as year-month-day, such as 2026-03-11.")},
    )

    def clean_date(self) -> Any:
        mode = self.cleaned_data.get("mode") or DEFAULT_MODE
        if asked := self.cleaned_data["date"]:
            try:
                usual_occasion(mode).check_date(mode, asked)
            except Refused as error:
                raise forms.ValidationError(str(error)) from None
        return asked


class RunningGameForm(forms.Form):
    """What a request for a new game says about the one that it would replace."""

    if_running = one_of("replace", "ask", initial="replace")
    # The running game that the player chose to end, which needs no question.
    restart = forms.UUIDField(required=False)


def must_ask(form: dict[str, Any], running: Game) -> bool:
    """Whether a parsed `RunningGameForm` leaves that game to its player to end."""
    return bool(form["if_running"] == "ask" and running.uuid != form["restart"])


class NewGameForm(ModeAndDateForm, RunningGameForm):
    pass


class TurnForm(forms.Form):
    turn = _count()


class ClaimForm(TurnForm):
    card = CardsField()
    claim_id = forms.CharField(max_length=CLAIM_ID_LENGTH, strip=False)


class HintForm(TurnForm):
    hints = _count()


class HistoryForm(forms.Form):
    mode = ModeField(required=False)
    # It lists the drills alone, unless a mode is named.
    drills = forms.BooleanField(required=False)
    # The games at the two ends of a run, such as the games of an average.
    first = forms.UUIDField(required=False)
    last = forms.UUIDField(required=False)
    sort = one_of("date", "result", initial="date")
    page = _count(least=1, initial=1)


class StatsForm(forms.Form):
    mode = ModeField(required=False)
    last = one_of("10", "100", "all", initial="100")


class LeaderboardForm(ModeAndDateForm):
    period = one_of(*Period.values, initial=Period.ALL)
    page = _count(least=1, initial=1)
