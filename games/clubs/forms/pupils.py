from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator, format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.common.names import tidy
from games.clubs.models import NAME_LENGTH
from games.clubs.names.lists import Layout, Reading, read_list
from games.clubs.names.spelling import ADDRESS
from games.clubs.services.sheets import MOST_CARDS

# A browser may send what it spell-checks to its maker, and these are children's names.
_PRIVATE = {"spellcheck": "false", "autocomplete": "off", "dir": "auto"}
_LAYOUTS = (
    ("", _("Work it out for me")),
    (Layout.FIRST_LAST, _("First name, then last name")),
    (Layout.LAST_FIRST, _("Last name, then first name")),
    (Layout.FIRST_COLUMN, _("Only the first column of names")),
    (Layout.EVERY_CELL, _("Several children on each line")),
    (Layout.WHOLE_LINES, _("Each line is one name, just as it is")),
)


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


class ListForm(forms.Form):
    """Takes the text in `names`, and leaves what it means in `reading`."""

    reading: Reading

    def clean(self) -> None:
        layout = self.cleaned_data.get("layout") or None
        self.reading = read_list(self.cleaned_data.get("names", ""), layout)
        try:
            _check_names(self.reading.names)
        except forms.ValidationError as problem:
            self.add_error("names", problem)


class PasteForm(ListForm):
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
        widget=forms.Textarea(_PRIVATE),
    )
    layout = forms.TypedChoiceField(
        label=_("How to read each line"),
        required=False,
        choices=_LAYOUTS,
        coerce=Layout,
        widget=forms.RadioSelect,
    )


class ReviewForm(ListForm):
    names = forms.CharField(
        label=_("Pupils to add"),
        help_text=_("Each line becomes one card. You can change, add or remove lines."),
        required=False,
        widget=_NamesAndNamesakes(_PRIVATE),
    )

    def clean(self) -> None:
        """The organiser has seen these names, so each line is taken as it is."""
        self.cleaned_data["layout"] = Layout.WHOLE_LINES
        super().clean()


class RenameForm(forms.Form):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput(_PRIVATE))

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not name:
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        _check_name(name)
        return name


class NewCardsForm(forms.Form):
    drawn_at = forms.DateTimeField(required=False)
