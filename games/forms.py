"""Every parameter passes through one of these before it reaches a query."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.engine import MODES, Cards, Mode, RuleError, UnknownMode, get_mode, parse_code
from games.errors import Refused
from games.models import Period, RankedBy
from games.models.records import CLAIM_ID_LENGTH
from games.occasions import can_be_relaxed, usual_occasion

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


class SwitchField(forms.Field):
    """Django's own takes any word but "false" for yes, even "no"."""

    def to_python(self, value: str | None) -> bool:
        word = (value or "").strip().lower()
        if word in {"true", "on", "yes", "1"}:
            return True
        if word in {"false", "off", "no", "0", ""}:
            return False
        raise forms.ValidationError(_("Choose one of {values}.").format(values="true, false"))


def count_field(*, least: int = 0, initial: int | None = None) -> forms.IntegerField:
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
        asked = self.cleaned_data["date"]
        try:
            if asked is None or usual_occasion(mode).date_of_deal(asked):
                return asked
        except Refused as error:
            raise forms.ValidationError(str(error)) from None
        raise forms.ValidationError(_("%(mode)s takes no date."), params={"mode": _(mode.name)})


class NewGameForm(ModeAndDateForm):
    relaxed = SwitchField(required=False)

    def clean_relaxed(self) -> bool:
        mode = self.cleaned_data.get("mode") or DEFAULT_MODE
        is_relaxed: bool = self.cleaned_data["relaxed"]
        if is_relaxed and not can_be_relaxed(mode):
            raise forms.ValidationError(
                _("%(mode)s always has a clock. Choose another mode for a relaxed game."),
                params={"mode": _(mode.name)},
            )
        return is_relaxed


class ConsentForm(forms.Form):
    """What a request for a new game says about the one that it would replace."""

    if_running = one_of("replace", "ask", initial="")
    # The running game that the player chose to end, which needs no question.
    restart = forms.UUIDField(required=False)


class TurnForm(forms.Form):
    turn = count_field()


class ClaimForm(TurnForm):
    card = CardsField()
    claim_id = forms.CharField(max_length=CLAIM_ID_LENGTH, strip=False)

    @classmethod
    def read(cls, data: QueryDict) -> dict[str, Any]:
        """As `parse`. Making a form is 3% of a game's work, so only a bad claim gets one.

        No `clean` method of the form runs for a good claim, so put every check in a field.
        """
        try:
            return {
                name: field.clean(field.widget.value_from_datadict(data, {}, name))
                for name, field in cls.base_fields.items()
            }
        except forms.ValidationError:
            return parse(cls, data)


class HintForm(TurnForm):
    hints = count_field()
    look = count_field()


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d", "%Y/%m/%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": gettext("Give a date as year-month-day, such as 2026-03-11.")},
    )


class DaysForm(forms.Form):
    """A range that a player fills in. A mistake is shown beside its field."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        # "from" cannot be the name of an attribute.
        self.fields["from"] = _day_field(pgettext("first day of a range", "From"))
        self.fields["to"] = _day_field(pgettext("last day of a range", "To"))

    def days(self) -> tuple[date, date] | None:
        """In order, whichever way round they were given. An end that is left out is open."""
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if not (first or last):
            return None
        first, last = sorted((first or date.min, last or date.max))
        return first, last


class StatsForm(forms.Form):
    mode = ModeField(required=False)
    last = one_of("10", "100", "all", initial="100")


class LeaderboardForm(ModeAndDateForm):
    period = one_of(*Period.values, initial=Period.ALL)
    by = one_of(*RankedBy.values, initial=RankedBy.SINGLE)
    page = count_field(least=1, initial=1)
