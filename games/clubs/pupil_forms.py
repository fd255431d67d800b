"""The forms that take pupils' names."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.core import signing
from django.utils.text import Truncator, format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.common.names import tidy
from games.clubs.models import NAME_LENGTH
from games.clubs.names.lists import ClassList, Layout, read_list
from games.clubs.names.spelling import ADDRESS, tidy_lines
from games.clubs.services.cards import MOST_CARDS

# A browser may send what it spell-checks to its maker, and these are children's names.
_PRIVATE = {"spellcheck": "false", "autocomplete": "off", "dir": "auto"}
# A request also holds the form's token and the names of its fields.
_MOST_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 1024
_TOO_LARGE = _("This list is too large to send. Copy only the columns that hold the names.")
_SALT = "class list"


def _check_name(name: str) -> None:
    if len(name) > NAME_LENGTH:
        problem = gettext("“{name}” is too long. The most characters in a name is {most}.")
    elif ADDRESS.search(name):
        problem = gettext("“{name}” has an email address in it. Give only the child's name.")
    else:
        return
    raise forms.ValidationError(problem.format(name=Truncator(name).chars(40), most=NAME_LENGTH))


def _check_names(names: Sequence[str]) -> None:
    if not names:
        raise forms.ValidationError(gettext("No names were found. Put one on each line."))
    if len(names) > MOST_CARDS:
        problem = gettext(
            "The most names in one list is {most}, and this one has {count}. Paste it in parts."
        )
        raise forms.ValidationError(problem.format(most=MOST_CARDS, count=len(names)))
    for name in names:
        _check_name(name)


class _NamesAndNamesakes(forms.Textarea):
    """Each ticked `namesake` becomes one more line, so that a refused form still shows it."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return "\n".join(filter(None, [data.get(name), *data.getlist("namesake")]))


class PasteForm(forms.Form):
    names = forms.CharField(
        label=_("Your list"),
        help_text=format_lazy(
            _(
                "Paste it from a spreadsheet or an email, or type one name on each line. "
                "Only the names are kept. The most in one list is {most}."
            ),
            most=MOST_CARDS,
        ),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {**_PRIVATE, "data-most-bytes": _MOST_BYTES, "data-too-large": _TOO_LARGE}
        ),
    )


class _NumbersField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Sequence[str] | None) -> list[int]:
        return [forms.IntegerField(min_value=0).clean(one) for one in value or () if one]


class TableForm(PasteForm):
    """Takes a list that was just pasted, or one that comes back with the choices made about it."""

    packed = forms.CharField(required=False)
    layout = forms.TypedChoiceField(
        choices=[(one, one) for one in Layout], coerce=Layout, empty_value=None, required=False
    )
    column = _NumbersField(required=False)
    row = _NumbersField(required=False)

    def clean_packed(self) -> str:
        """The server keeps no list, so it travels with each choice, compressed to leave room."""
        packed: str = self.cleaned_data["packed"]
        if not packed:
            return signing.dumps(self.cleaned_data.get("names"), salt=_SALT, compress=True)
        try:
            self.cleaned_data["names"] = signing.loads(packed, salt=_SALT)
        except signing.BadSignature:
            raise forms.ValidationError(self.fields["packed"].error_messages["required"]) from None
        return packed

    def table(self) -> ClassList:
        chosen = self.cleaned_data
        table = read_list(chosen["names"], chosen["layout"])
        # An unticked box sends nothing, so the columns tell whether the table was on the page.
        if "column" in self.data:
            table.columns, table.ticked = list(dict.fromkeys(chosen["column"])), set(chosen["row"])
        return table


class ReviewForm(forms.Form):
    names = forms.CharField(
        label=_("Pupils to add"),
        help_text=_("Each line becomes one card. You can change, add or remove lines."),
        required=False,
        widget=_NamesAndNamesakes(_PRIVATE),
    )

    def clean_names(self) -> list[str]:
        """The organiser has seen these names, so each line is taken as it is."""
        names = tidy_lines(self.cleaned_data["names"])
        _check_names(names)
        return names


class RenameForm(forms.Form):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput(_PRIVATE))

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not name:
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        _check_name(name)
        return name
