import secrets

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from config.common.addresses import public_url
from games.forms import parse

from .presenters import INK_NAMES, LEVEL_NAMES, present_sheet
from .puzzles import KINDS

# A new seed is short, so that its address can be typed from the answer key.
_NEW_SEEDS = range(1, 100_000)


class ChoicesForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Puzzle"),
        choices=[(key, _(kind.name)) for key, kind in KINDS.items()],
        initial="one",
        required=False,
    )
    level = forms.ChoiceField(label=_("Cards"), choices=LEVEL_NAMES, initial="full", required=False)
    ink = forms.ChoiceField(label=_("Ink"), choices=INK_NAMES, initial="colour", required=False)


class AddressForm(ChoicesForm):
    seed = forms.IntegerField(min_value=0, max_value=10**18, required=False)


@require_safe
def sheet_page(request: HttpRequest) -> HttpResponse:
    chosen = parse(AddressForm, request.GET)
    if chosen["seed"] is None:
        return redirect(reverse("paper", query=chosen | {"seed": secrets.choice(_NEW_SEEDS)}))
    context = {
        "form": ChoicesForm(initial=chosen),
        "chosen": chosen,
        "sheet": present_sheet(**chosen),
        "address": public_url(request, reverse("paper", query=chosen)),
    }
    return render(request, "paper/page.html", context)
