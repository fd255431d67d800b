from django import forms
from django.utils.translation import gettext_lazy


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
