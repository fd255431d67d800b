from itertools import combinations
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import palettes
from accounts.models import PREFERENCE_FIELDS, Preferences, User

_CUSTOM_COLOURS = ("colour_1", "colour_2", "colour_3")
# Scripts and open pages from before these fields were added do not send them.
_KEPT_UNLESS_SENT = (
    "colour_name_1",
    "colour_name_2",
    "colour_name_3",
    "board_shape",
    "card_size",
    "key_preset",
    "own_keys",
    "live_split",
)
_MIN_COLOUR_DISTANCE = 60
_MIN_CONTRAST = 1.5


def _owner_mark(player: User) -> str:
    """A visitor becomes a guest without noticing, so all who are not signed in share one mark."""
    return "guest" if player.is_guest else str(player.pk)


def was_shown_to_another(data: QueryDict, player: User) -> bool:
    return data.get("shown_to", "") not in {"", _owner_mark(player)}


class SettingsForm(forms.ModelForm[User]):
    """The page sends back whom it was shown to and what it showed, which tells what was changed.

    A script may leave those hidden fields out, and then sets every field.
    """

    shown_to = forms.CharField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = User
        fields = (*PREFERENCE_FIELDS, "is_private")
        # Django would make these two labels from the fields' names, which it cannot translate.
        labels: ClassVar = {"theme": _("Theme"), "colours": _("Colours")}
        widgets: ClassVar = {
            **dict.fromkeys(("theme", "colours", "orientation"), forms.RadioSelect),
            **dict.fromkeys(_CUSTOM_COLOURS, forms.ColorInput),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest:
            del self.fields["is_private"]
        for name in _KEPT_UNLESS_SENT:
            is_sent = name in self.data or self[name].html_initial_name in self.data
            self.fields[name].disabled = self.is_bound and not is_sent
        self.initial["shown_to"] = _owner_mark(self.instance)
        # A browser sends a colour in lower case, which must not pass for a change.
        self.initial.update({name: self.initial[name].lower() for name in _CUSTOM_COLOURS})
        for field in self.visible_fields():
            field.field.show_hidden_initial = (
                not self.is_bound or field.html_initial_name in self.data
            )

    def changes(self) -> dict[str, object]:
        names = set(self.changed_data) - {"shown_to"}
        chose_custom = "colours" in names and self.instance.colours == Preferences.Colours.CUSTOM
        # These were checked together, and a mix with another page's could be unplayable.
        if chose_custom or names.intersection(_CUSTOM_COLOURS):
            names.update(("colours", *_CUSTOM_COLOURS))
        return {name: self.cleaned_data[name] for name in names}

    def full_clean(self) -> None:
        # `clean` would be too early: it runs before the model has refused malformed colours.
        super().full_clean()
        if self.is_bound and self.cleaned_data.get("colours") == Preferences.Colours.CUSTOM:
            colours = [self.cleaned_data.get(name, "") for name in _CUSTOM_COLOURS]
            if all(colours):
                self._check_playable(colours)

    def _check_playable(self, colours: list[str]) -> None:
        if any(palettes.contrast_on_white(colour) < _MIN_CONTRAST for colour in colours):
            self.add_error("colours", _("One of your colours is too pale to see on a white card."))
        if any(palettes.distance(a, b) < _MIN_COLOUR_DISTANCE for a, b in combinations(colours, 2)):
            self.add_error("colours", _("Two of your colours are too alike to tell apart."))
