"""The forms of a club's pages."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import language_choices
from config.common.names import has_too_many_marks, tidy
from games.challenges.forms import PageForm
from games.clubs.presenters.progress import SORTS
from games.clubs.selectors.clubs import holds_link_to_pupils, may_know_cards
from games.forms import one_of

from . import join_codes
from .models import NAME_LENGTH, Membership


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


class WordsForm(forms.Form):
    words = forms.CharField(
        label=_("Type the five words on your card"),
        max_length=120,
        error_messages={"required": _("Type all five words from your card.")},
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


class NewCardsForm(forms.Form):
    drawn_at = forms.DateTimeField(required=False)
