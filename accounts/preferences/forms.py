"""The form of a player's settings."""

from copy import copy
from itertools import combinations, filterfalse
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import keys, palettes
from accounts.models import PREFERENCE_FIELDS, Preferences, User

_CUSTOM_COLOURS = ("colour_1", "colour_2", "colour_3")
_COLOUR_NAMES = ("colour_name_1", "colour_name_2", "colour_name_3")
_KEY_CHOICE = ("key_preset", "own_keys")
# Scripts and open pages from before these fields were added do not send them.
_KEPT_UNLESS_SENT = (
    *_COLOUR_NAMES,
    *_KEY_CHOICE,
    "board_shape",
    "card_size",
    "language",
    "live_split",
)
_MIN_COLOUR_DISTANCE = 60
_MIN_CONTRAST = 1.5


class KeysField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        plain = {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
        widget = forms.Textarea({"rows": 3, **plain})
        super().__init__(required=False, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return keys.read(super().to_python(value) or "")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)

    def validate(self, value: str) -> None:
        if value:
            keys.validate(value)


class ColourNameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())

    def validate(self, value: str) -> None:
        if value and not any(character.isalnum() for character in value):
            raise forms.ValidationError(gettext("A name needs a letter or a digit."))


def _owner_mark(player: User) -> str:
    """A visitor becomes a guest without noticing, so all who are not signed in share one mark."""
    return "guest" if player.is_guest else str(player.pk)


def was_shown_to_another(data: QueryDict, player: User) -> bool:
    return data.get("shown_to", "") not in {"", _owner_mark(player)}


class LanguageForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ("language",)


class SettingsForm(forms.ModelForm[User]):
    """The page sends back whom it was shown to and what it showed, which tells what was changed.

    A script may leave those hidden fields out, and then sets every field but those in
    `_KEPT_UNLESS_SENT`.
    """

    shown_to = forms.CharField(widget=forms.HiddenInput, required=False)
    own_keys = KeysField(
        label=_("My keys"),
        help_text=_(
            "Type three keys for each line of cards, such as 123 qwe asd zxc. You need 12 or more."
        ),
    )

    class Meta:
        model = User
        fields = (*PREFERENCE_FIELDS, "is_private")
        # Django would make these two labels from the fields' names, which it cannot translate.
        labels: ClassVar = {"theme": _("Theme"), "colours": _("Colours")}
        field_classes: ClassVar = dict.fromkeys(_COLOUR_NAMES, ColourNameField)
        widgets: ClassVar = {
            **dict.fromkeys(("language", "theme", "colours", "orientation"), forms.RadioSelect),
            **dict.fromkeys(("board_shape", "card_size", "key_preset"), forms.RadioSelect),
            **dict.fromkeys(_CUSTOM_COLOURS, forms.ColorInput),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest or self.instance.is_pupil:
            del self.fields["is_private"]
        self.initial["own_keys"] = " ".join(keys.in_threes(self.instance.own_keys))
        self._has_names = any(map(self._was_sent, _COLOUR_NAMES))
        if self.is_bound:
            self._keep_unsent()
        for name, usual in zip(_COLOUR_NAMES, self.instance.palette.usual_names, strict=True):
            self.fields[name].widget.attrs["placeholder"] = usual
        self.initial["shown_to"] = _owner_mark(self.instance)
        # A browser sends a colour in lower case, which must not pass for a change.
        self.initial.update({name: self.initial[name].lower() for name in _CUSTOM_COLOURS})
        for field in self.visible_fields():
            field.field.show_hidden_initial = (
                not self.is_bound or field.html_initial_name in self.data
            )

    def _was_sent(self, name: str) -> bool:
        return name in self.data or self.add_initial_prefix(name) in self.data

    def _keep_unsent(self) -> None:
        """Fill them in as a page would have, on which they were shown and left alone."""
        data = copy(self.data)
        for name in filterfalse(self._was_sent, _KEPT_UNLESS_SENT):
            data[name] = data[self.add_initial_prefix(name)] = self.initial[name]  # type: ignore[index]
        self.data = data

    def tried_on(self) -> User:
        """The player as the form would leave them, but for the values that it refuses."""
        self.is_valid()
        for name in self.errors.keys() & set(_CUSTOM_COLOURS):
            setattr(self.instance, name, self.initial[name])
        return self.instance

    def changes(self) -> dict[str, object]:
        names = set(self.changed_data) - {"shown_to"}
        chose_custom = "colours" in names and self.instance.colours == Preferences.Colours.CUSTOM
        # These were checked together, and a mix with another page's could be unplayable.
        if chose_custom or names.intersection(_CUSTOM_COLOURS):
            names.update(("colours", *_CUSTOM_COLOURS))
        if names.intersection(_KEY_CHOICE) and self._chose_own_keys():
            names.update(_KEY_CHOICE)
        return {name: self.cleaned_data[name] for name in names}

    def clean(self) -> dict[str, Any] | None:
        # Keys that are not in use are out of sight, and must not stand in the way of a save.
        if not self._uses_own_keys() and "own_keys" in self.errors:
            del self.errors["own_keys"]
            self.cleaned_data["own_keys"] = self.instance.own_keys
        return super().clean()

    def full_clean(self) -> None:
        # `clean` would be too early: it runs before the model has refused malformed colours.
        super().full_clean()
        if not self.is_bound:
            return
        if self._uses_own_keys() and self.cleaned_data.get("own_keys") == "":
            self.add_error("own_keys", _("Type your keys here, or choose a hand above."))
        if self.cleaned_data.get("colours") == Preferences.Colours.CUSTOM:
            colours = [self.cleaned_data.get(name, "") for name in _CUSTOM_COLOURS]
            if all(colours):
                self._check_playable(colours)
        if self._has_names and not self.errors.keys() & {
            "colours",
            *_CUSTOM_COLOURS,
            *_COLOUR_NAMES,
        }:
            self._check_names()

    def _chose_own_keys(self) -> bool:
        return self.cleaned_data.get("key_preset") == Preferences.KeyPreset.CUSTOM

    def _uses_own_keys(self) -> bool:
        return self._chose_own_keys() and bool(self.cleaned_data.get("card_keys"))

    def _check_names(self) -> None:
        if twice := palettes.repeated(self.instance.palette.wanted_names):
            message = _("Two colours are called “%(name)s”. Give each its own name.")
            self.add_error("colours", message % {"name": twice})

    def _check_playable(self, colours: list[str]) -> None:
        if any(palettes.contrast_on_white(colour) < _MIN_CONTRAST for colour in colours):
            self.add_error("colours", _("One of your colours is too pale to see on a white card."))
        if any(palettes.distance(a, b) < _MIN_COLOUR_DISTANCE for a, b in combinations(colours, 2)):
            self.add_error("colours", _("Two of your colours are too alike to tell apart."))
