from django import forms

from games.clubs.presenters.progress import SORTS
from games.forms import one_of


class ProgressForm(forms.Form):
    sort = one_of(*SORTS, initial=SORTS[0])
