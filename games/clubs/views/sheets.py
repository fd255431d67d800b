"""Sheets of sign-in cards. A sheet is the reply to the POST that issues it, and is kept nowhere."""

from collections.abc import Mapping, Sequence

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from config.common.errors import error_page
from games.clubs.forms.pupils import NewCardsForm
from games.clubs.models import Membership
from games.clubs.presenters.sheets import sheet_of
from games.clubs.selectors.pupils import card_numbers, latest_card_number, pupils_of
from games.clubs.services.cards import IssuedCard
from games.clubs.services.sheets import MOST_CARDS, AlreadyIssued, issue_sheet

from .access import for_organisers, page_with_form


@page_with_form
@for_organisers
def new_cards(request: HttpRequest, membership: Membership) -> HttpResponse:
    """A GET asks about the whole class. A POST issues a card for each `pupil`."""
    pupils = pupils_of(membership.club)
    if request.method != "POST":
        return _ask(request, membership, pupils, "clubs/pupils/new_cards.html")
    form, chosen = NewCardsForm(request.POST), set(request.POST.getlist("pupil"))
    pupils = [pupil for pupil in pupils if str(pupil.pk) in chosen]
    if not pupils:
        raise Http404(gettext("That pupil is not in this club."))
    if not form.is_valid():
        message = gettext("The value of %(name)s is malformed.") % {"name": "latest_seen"}
        return error_page(request, 400, message)
    if len(pupils) > MOST_CARDS:
        message = gettext("The most cards on one sheet is {most}.").format(most=MOST_CARDS)
        return error_page(request, 400, message)
    try:
        issued = issue_sheet(pupils, form.cleaned_data["latest_seen"])
    except AlreadyIssued:
        return _ask(request, membership, pupils, "clubs/pupils/already_issued.html")
    return show_sheet(request, membership, issued)


@require_safe
@for_organisers
def working_cards(request: HttpRequest, membership: Membership) -> HttpResponse:
    """An open sheet asks, so that it can drop the cards that have been replaced since."""
    return JsonResponse({"numbers": list(card_numbers(membership.club).values())})


def show_sheet(
    request: HttpRequest, membership: Membership, issued: Mapping[Membership, IssuedCard]
) -> HttpResponse:
    context = {"membership": membership, "sheet": sheet_of(request, membership.club, issued)}
    return render(request, "clubs/pupils/sheet.html", context)


def _ask(
    request: HttpRequest, membership: Membership, pupils: Sequence[Membership], template: str
) -> HttpResponse:
    starts = range(0, len(pupils), MOST_CARDS)
    context = {
        "membership": membership,
        "sheets": [pupils[start : start + MOST_CARDS] for start in starts],
        "latest_seen": latest_card_number(membership.club),
    }
    return render(request, template, context)
