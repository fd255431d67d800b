import unicodedata

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import DEFAULT_MODE, ModeField

from .models import NICKNAME_LENGTH

# Persian, Indic scripts and emoji need these two, which join letters or keep them apart.
_JOINERS = "\u200c\u200d"
# Unicode files these as letters and symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_CONTROLS = {"Cc", "Cf", "Cs", "Co"}
_MOST_MARKS_ON_A_LETTER = 4


class NicknameField(forms.CharField):
    """A name in any script, less whatever would hide it or disturb the text around it."""

    def __init__(self) -> None:
        too_long = _("A nickname can have up to %(limit_value)s characters.")
        super().__init__(
            required=False,
            initial="",
            max_length=NICKNAME_LENGTH,
            error_messages={"max_length": too_long},
        )

    def to_python(self, value: str | None) -> str:
        kept = "".join(char for char in value or "" if char.isspace() or _is_drawn(char))
        name = unicodedata.normalize("NFC", " ".join(kept.split()))
        kinds = "".join(unicodedata.category(char)[0] for char in name)
        if "M" * (_MOST_MARKS_ON_A_LETTER + 1) in kinds.replace("C", ""):
            raise forms.ValidationError(gettext("This nickname has too many marks on one letter."))
        is_blank = all(
            char in f" {_JOINERS}" or unicodedata.category(char)[0] == "M" for char in name
        )
        return "" if is_blank else name


def _is_drawn(char: str) -> bool:
    return char in _JOINERS or not (char in _BLANKS or unicodedata.category(char) in _CONTROLS)


class NicknameForm(forms.Form):
    nickname = NicknameField()


class FreshForm(NicknameForm):
    mode = ModeField(required=False, initial=DEFAULT_MODE)


class PlayForm(forms.Form):
    # The running game that the player chose to end, which needs no question.
    restart = forms.UUIDField(required=False)


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=10**6, initial=1)


class EntryForm(PageForm):
    entry = forms.IntegerField(min_value=1, max_value=2**63 - 1)
