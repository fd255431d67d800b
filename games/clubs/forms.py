"""The forms of a club's pages."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator, format_lazy
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import language_choices
from config.common.names import has_too_many_marks, tidy
from games.challenges.forms import PageForm
from games.clubs.names.lists import Layout, Reading, read_list
from games.clubs.names.spelling import ADDRESS
from games.clubs.presenters.progress import SORTS
from games.clubs.selectors.clubs import holds_link_to_pupils, may_know_cards
from games.clubs.services.cards import MOST_CARDS
from games.forms import DEFAULT_MODE, ModeField, one_of

from . import join_codes
from .models import NAME_LENGTH, Membership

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


class ClubNameField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        name = tidy(value or "")
        if has_too_many_marks(name):
            raise forms.ValidationError(gettext("This name has too many marks on one letter."))
        return name


class ClubForm(forms.Form):
    name = ClubNameField(
        label=_("Name of the club"),
        max_length=NAME_LENGTH,
        error_messages={
            "required": _("Give the club a name."),
            "max_length": _("A club's name can have up to %(limit_value)s characters."),
        },
    )


class ClubLanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language for pupils"),
        help_text=_(
            "New cards are printed in it, and pupils see it unless they choose another. "
            "Automatic follows each browser."
        ),
        choices=language_choices,
        initial="",
        required=False,
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The club's code or link"),
        max_length=500,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": _("Type the code that the club's organiser gave you.")},
    )

    def clean_code(self) -> str:
        code = join_codes.code_in(self.cleaned_data["code"])
        if len(code) != join_codes.LENGTH:
            wrong_length = ngettext(
                "A club's code has %(count)d letter or digit. Check it and try again.",
                "A club's code has %(count)d letters and digits. Check it and try again.",
                join_codes.LENGTH,
            )
            raise forms.ValidationError(wrong_length % {"count": join_codes.LENGTH})
        if stray := next((char for char in code if char not in join_codes.ALPHABET), ""):
            never_used = gettext(
                "No club's code has “%(character)s” in it. Check it and try again."
            )
            raise forms.ValidationError(never_used % {"character": stray})
        return code


class RemovalForm(forms.Form):
    renew = forms.BooleanField(
        label=_("Make a new link and code"),
        help_text=_("With the old ones, this player could join again."),
        required=False,
        initial=True,
    )
    keep_cards = forms.BooleanField(
        label=_("Keep the pupils' cards working"),
        help_text=_("Choose this only if you still trust this person."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, member: Membership) -> None:
        """It offers only the choices that make a difference."""
        super().__init__(data)
        if not member.club.join_code or holds_link_to_pupils(member):
            del self.fields["renew"]
        if not may_know_cards(member):
            del self.fields["keep_cards"]


class ProgressForm(PageForm):
    sort = one_of(*SORTS, initial=SORTS[0])


class RoundForm(forms.Form):
    mode = ModeField(required=False, initial=DEFAULT_MODE)
    relaxed = forms.BooleanField(required=False)


class ProjectorForm(forms.Form):
    times = forms.ChoiceField(required=False, choices=[("shown", "shown"), ("hidden", "hidden")])


class WordsForm(forms.Form):
    words = forms.CharField(
        label=gettext_lazy("Type the five words on your card"),
        max_length=120,
        error_messages={"required": gettext_lazy("Type all five words from your card.")},
        widget=forms.TextInput(
            # A shared tablet must neither remember the words nor correct them.
            {
                "autocomplete": "off",
                "autocapitalize": "none",
                "autocorrect": "off",
                "spellcheck": "false",
                "autofocus": True,
                "enterkeyhint": "go",
            }
        ),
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
