"""For organisers: moving pupils to another of their clubs."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.once import once
from games.challenges.forms import PageForm
from games.clubs.models import Membership
from games.clubs.selectors import clubs
from games.clubs.services import moving
from games.errors import Refused
from games.forms import parse
from games.presenters.lists import present_paging

from .access import for_organisers, page_with_form


class MoveForm(forms.Form):
    """`cleaned_data` has the organiser's membership of the other `club`, and the `pupil` keys."""

    club = forms.ChoiceField(
        label=_("Move them to"),
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose another club that you organise.")
        ),
    )
    keep_cards = forms.BooleanField(
        label=_("Keep their cards working"),
        help_text=_(
            "This club's other organisers may have copies of the cards. So the cards end, unless "
            "you tick this or they all organise the other club too."
        ),
        required=False,
    )
    everyone = forms.BooleanField(required=False)
    # A pupil who has gone since the page was drawn is no error, so any key is accepted.
    pupil = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, data: QueryDict | None, organiser: Membership) -> None:
        super().__init__(data)
        own = clubs.memberships_of(organiser.player_id)
        self.pupils = organiser.club.memberships.pupils()
        self.others = {str(m.club.uuid): m for m in own if m.is_organiser and m != organiser}
        choices = [(uuid, one.club.name) for uuid, one in self.others.items()]
        self.fields["club"].choices = choices if len(choices) == 1 else [("", ""), *choices]  # type: ignore[attr-defined]

    def clean_club(self) -> Membership:
        return self.others[self.cleaned_data["club"]]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        ticked = set(data.get("pupil") or ())
        if not (ticked or data["everyone"]):
            raise forms.ValidationError(gettext("Tick the pupils whom you want to move."))
        keys = self.pupils.values_list("pk", flat=True)
        return data | {"pupil": [key for key in keys if data["everyone"] or str(key) in ticked]}


@page_with_form
@partial(once, for_scripts=True)
@for_organisers
def move_pupils(request: HttpRequest, membership: Membership) -> HttpResponse:
    number = parse(PageForm, request.GET)["page"]
    form = MoveForm(request.POST if request.method == "POST" else None, membership)
    if form.is_valid():
        there, pupils, keep = (form.cleaned_data[key] for key in ("club", "pupil", "keep_cards"))
        try:
            count, cards_ended = moving.move_pupils(membership, there, pupils, keep_cards=keep)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            done = ngettext(
                "%(count)s pupil has moved to this club.",
                "%(count)s pupils have moved to this club.",
                count,
            )
            messages.success(request, done % {"count": count})
            if cards_ended:
                messages.warning(request, gettext("Their old cards have ended. Make new ones."))
            return redirect("club_pupils", there.club.uuid)
    page = clubs.page_of(clubs.by_name(form.pupils), number)
    context = {
        "membership": membership,
        "form": form,
        "count": page.paginator.count,
        "pupils": clubs.members_among(membership.club, page).values(),
        "paging": present_paging(page, number),
        "has_colleagues": clubs.has_organiser(membership.club, besides=membership.player_id),
    }
    return render(request, "clubs/pupils/move.html", context)
