from django import forms

from games.forms import DEFAULT_MODE, ModeField


class RoundForm(forms.Form):
    mode = ModeField(required=False, initial=DEFAULT_MODE)
    relaxed = forms.BooleanField(required=False)


class ProjectorForm(forms.Form):
    times = forms.ChoiceField(required=False, choices=[("shown", "shown"), ("hidden", "hidden")])
