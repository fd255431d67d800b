"""Fields of the Settings page that take text as people type it."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from accounts import keys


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
