"""Sheets of sign-in cards. A sheet is the reply to the POST that issues it, and is kept nowhere."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from config.common.errors import error_page
from games.clubs.forms.pupils import NewCardsForm
from games.clubs.models import Club, Membership
from games.clubs.presenters.sheets import sheet_of
from games.clubs.selectors.clubs import card_numbers, pupils_of, without_cards
from games.clubs.services.cards import IssuedCard
from games.clubs.services.sheets import MOST_CARDS, AlreadyIssued, issue_sheet

from .access import for_organisers, page_with_form


@page_with_form
@for_organisers
def new_cards(request: HttpRequest, membership: Membership) -> HttpResponse:
    """A POST issues a card for each `pupil`. A GET asks first, about those or about everyone."""
    if request.method != "POST":
        pupils = _asked_about(membership.club, request.GET)
        return _ask(request, membership, pupils, "clubs/pupils/new_cards.html")
    form, pupils = NewCardsForm(request.POST), _chosen(membership.club, request.POST)
    if not form.is_valid():
        message = gettext("The value of %(name)s is malformed.") % {"name": "drawn_at"}
        return error_page(request, 400, message)
    if len(pupils) > MOST_CARDS:
        message = gettext("The most cards on one sheet is {most}.").format(most=MOST_CARDS)
        return error_page(request, 400, message)
    try:
        issued = issue_sheet(pupils, form.cleaned_data["drawn_at"])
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
    # A sheet takes a while. Cards issued after a removal has ended the others must reach nobody.
    if not Membership.objects.active().filter(pk=membership.pk, is_organiser=True).exists():
        raise PermissionDenied(gettext("Only the club's organisers can do that."))
    context = {"membership": membership, "sheet": sheet_of(request, membership.club, issued)}
    return render(request, "clubs/pupils/sheet.html", context)


def _chosen(club: Club, fields: QueryDict) -> list[Membership]:
    chosen = set(fields.getlist("pupil"))
    pupils = [pupil for pupil in pupils_of(club) if str(pupil.pk) in chosen]
    if not pupils:
        raise Http404(gettext("That pupil is not in this club."))
    return pupils


def _asked_about(club: Club, query: QueryDict) -> list[Membership]:
    if "pupil" in query:
        return _chosen(club, query)
    return without_cards(club, pupils_of(club)) if "missing" in query else pupils_of(club)


def _ask(
    request: HttpRequest, membership: Membership, pupils: list[Membership], template: str
) -> HttpResponse:
    starts = range(0, len(pupils), MOST_CARDS)
    context = {
        "membership": membership,
        "count": len(pupils),
        "ends_cards": len(without_cards(membership.club, pupils)) < len(pupils),
        "sheets": [pupils[start : start + MOST_CARDS] for start in starts],
    }
    return render(request, template, context)
