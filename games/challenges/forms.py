from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.common.names import has_too_many_marks, tidy
from games.forms import DEFAULT_MODE, ModeField

from .models import NICKNAME_LENGTH


class NicknameField(forms.CharField):
    def __init__(self) -> None:
        too_long = _("A nickname can have up to %(limit_value)s characters.")
        super().__init__(
            required=False,
            initial="",
            max_length=NICKNAME_LENGTH,
            error_messages={"max_length": too_long},
        )

    def to_python(self, value: str | None) -> str:
        name = tidy(value or "")
        if has_too_many_marks(name):
            raise forms.ValidationError(gettext("This nickname has too many marks on one letter."))
        return name


class NicknameForm(forms.Form):
    nickname = NicknameField()


class FreshForm(NicknameForm):
    mode = ModeField(required=False, initial=DEFAULT_MODE)


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=10**6, initial=1)


class EntryForm(PageForm):
    entry = forms.IntegerField(min_value=1, max_value=2**63 - 1)
