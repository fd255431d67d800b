"""The organisers' list of pupils, and their sheets of sign-in cards.

A sheet is the reply to the POST that issues it, and is kept nowhere.
"""

from collections.abc import Mapping

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from config.common.errors import error_page
from config.common.requests import HtmxRequest
from games.challenges.forms import PageForm
from games.clubs.forms import ClubLanguageForm, NewCardsForm
from games.clubs.models import Club, Membership
from games.clubs.presenters.pupils import Choices, choices_in, review_of
from games.clubs.presenters.sheets import sheet_of
from games.clubs.pupil_forms import PasteForm, RenameForm, ReviewForm, TableForm
from games.clubs.selectors.clubs import (
    PAGE_SIZE,
    by_name,
    card_numbers,
    find_pupil,
    members_among,
    page_of,
    sorted_pupils,
    without_cards,
)
from games.clubs.services.cards import MOST_CARDS, AlreadyIssued, IssuedCard, issue_sheet
from games.clubs.services.clubs import set_language
from games.clubs.services.pupils import NameTaken, delete_pupil, enrol, rename_pupil
from games.errors import Refused
from games.forms import parse
from games.presenters.lists import present_paging

from .access import for_organisers, page_with_form


@page_with_form
@for_organisers
def new_cards(request: HttpRequest, membership: Membership) -> HttpResponse:
    """A POST issues a card for each `pupil`. A GET asks first, about those or about everyone."""
    if request.method != "POST":
        pupils = _asked_about(membership.club, request.GET)
        return _ask(request, membership, pupils, "clubs/pupils/new_cards.html")
    pupils = _chosen(membership.club, request.POST)
    drawn_at = parse(NewCardsForm, request.POST)["drawn_at"]
    if len(pupils) > MOST_CARDS:
        message = gettext("The most cards on one sheet is {most}.").format(most=MOST_CARDS)
        return error_page(request, 400, message)
    try:
        issued = issue_sheet(pupils, drawn_at)
    except AlreadyIssued:
        return _ask(request, membership, pupils, "clubs/pupils/already_issued.html")
    return _show_sheet(request, membership, issued)


@require_safe
@for_organisers
def working_cards(request: HttpRequest, membership: Membership) -> HttpResponse:
    """An open sheet asks, so that it can drop the cards that have been replaced since."""
    return JsonResponse({"numbers": list(card_numbers(membership.club).values())})


def _show_sheet(
    request: HttpRequest, membership: Membership, issued: Mapping[Membership, IssuedCard]
) -> HttpResponse:
    # A sheet takes a while. Cards issued after a removal has ended the others must reach nobody.
    if not Membership.objects.active().filter(pk=membership.pk, is_organiser=True).exists():
        raise PermissionDenied(gettext("Only the club's organisers can do that."))
    context = {"membership": membership, "sheet": sheet_of(request, membership.club, issued)}
    return render(request, "clubs/pupils/sheet.html", context)


def _chosen(club: Club, fields: QueryDict) -> list[Membership]:
    chosen, everyone = set(fields.getlist("pupil")), club.memberships.pupils()
    keys = [pk for pk in everyone.values_list("pk", flat=True) if str(pk) in chosen]
    pupils = sorted_pupils(everyone.filter(pk__in=keys))
    if not pupils:
        raise Http404(gettext("That pupil is not in this club."))
    return pupils


def _asked_about(club: Club, query: QueryDict) -> list[Membership]:
    if "pupil" in query:
        return _chosen(club, query)
    return sorted_pupils(without_cards(club) if "missing" in query else club.memberships.pupils())


def _ask(
    request: HttpRequest, membership: Membership, pupils: list[Membership], template: str
) -> HttpResponse:
    starts, numbers = range(0, len(pupils), MOST_CARDS), card_numbers(membership.club)
    context = {
        "membership": membership,
        "count": len(pupils),
        "ends_cards": any(pupil.pk in numbers for pupil in pupils),
        "sheets": [pupils[start : start + MOST_CARDS] for start in starts],
    }
    return render(request, template, context)


@page_with_form
@sensitive_post_parameters()
@for_organisers
def pupils_page(request: HtmxRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show_list(request, membership)
    if "checked" in request.POST:
        return _add_checked(request, membership)
    pasted = TableForm(request.POST)
    if not pasted.is_valid():
        message = gettext("The value of %(name)s is malformed.")
        return error_page(request, 400, message % {"name": next(iter(pasted.errors))})
    table, understood = pasted.table(), QueryDict(mutable=True)
    understood["names"] = "\n".join(table.names)
    choices = choices_in(table, pasted.cleaned_data["packed"])
    return _show_review(request, membership, ReviewForm(understood), choices)


def _add_checked(request: HtmxRequest, membership: Membership) -> HttpResponse:
    form, club = ReviewForm(request.POST), membership.club
    if form.is_valid() and not review_of(club, form.cleaned_data["names"]).is_needed:
        try:
            pupils = enrol(club, form.cleaned_data["names"])
        except NameTaken:
            pass  # Another press added them a moment ago, as the review will say.
        except Refused as refusal:
            form.add_error("names", str(refusal))
        else:
            return _show_sheet(request, membership, issue_sheet(pupils))
    return _show_review(request, membership, form)


@page_with_form
@sensitive_post_parameters()
@for_organisers
def rename(request: HttpRequest, membership: Membership, pupil_id: int) -> HttpResponse:
    pupil = _own_pupil(membership, pupil_id)
    form = RenameForm(request.POST or None, initial={"name": pupil.name})
    if form.is_valid():
        try:
            rename_pupil(pupil, form.cleaned_data["name"])
        except NameTaken as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, gettext("The name is changed. Their card still works."))
            return redirect(_list_at(membership.club, pupil))
    back = _list_at(membership.club, pupil)
    context = {"membership": membership, "pupil": pupil, "form": form, "back": back}
    return render(request, "clubs/pupils/rename.html", context, status=400 if form.errors else 200)


@require_POST
@for_organisers
def choose_language(request: HtmxRequest, membership: Membership) -> HttpResponse:
    set_language(membership.club, parse(ClubLanguageForm, request.POST)["language"])
    saved = gettext("The language for pupils is saved.")
    if request.htmx:
        return render(request, "clubs/pupils/_language_saved.html", {"saved": saved})
    messages.success(request, saved)
    return redirect("club_pupils", membership.club.uuid)


@page_with_form
@for_organisers
def delete(request: HttpRequest, membership: Membership, pupil_id: int) -> HttpResponse:
    if request.method != "POST":
        asked = _own_pupil(membership, pupil_id)
        back = _list_at(membership.club, asked)
        context = {"membership": membership, "pupil": asked, "back": back}
        return render(request, "clubs/pupils/delete.html", context)
    if (pupil := find_pupil(membership.club, pupil_id)) is None:
        messages.info(request, gettext("That pupil is not in this club."))
        return redirect("club_pupils", membership.club.uuid)
    back = _list_at(membership.club, pupil, is_going=True)
    delete_pupil(pupil)
    messages.success(request, gettext("The pupil and their games are deleted."))
    return redirect(back)


def _list_at(club: Club, pupil: Membership, *, is_going: bool = False) -> str:
    """The address of the list's page that has the pupil, or that is nearest once they have gone."""
    players = by_name(club.memberships.pupils())
    place = players.index(pupil.player_id) if pupil.player_id in players else 0
    if is_going:
        place = min(place, len(players) - 2)
    query = {"page": place // PAGE_SIZE + 1} if place >= PAGE_SIZE else None
    return reverse("club_pupils", args=[club.uuid], query=query)


def _own_pupil(organiser: Membership, pupil_id: int) -> Membership:
    pupil = find_pupil(organiser.club, pupil_id)
    if pupil is None:
        raise Http404(gettext("That pupil is not in this club."))
    return pupil


def _show_list(request: HttpRequest, membership: Membership) -> HttpResponse:
    club, number = membership.club, parse(PageForm, request.GET)["page"]
    # The banned are here too, since an organiser must be able to delete any child.
    page = page_of(by_name(club.memberships.pupils()), number)
    context = {
        "membership": membership,
        "form": PasteForm(),
        "pupils": members_among(club, page).values(),
        "count": page.paginator.count,
        "paging": present_paging(page, number),
        "without_cards": set(without_cards(club).values_list("pk", flat=True)),
        "language_form": ClubLanguageForm(initial={"language": membership.club.language}),
    }
    return render(request, "clubs/pupils/page.html", context)


def _show_review(
    request: HtmxRequest, membership: Membership, form: ReviewForm, choices: Choices | None = None
) -> HttpResponse:
    review = None
    if form.is_valid():
        review = review_of(membership.club, form.cleaned_data["names"])
        form = ReviewForm(initial={"names": "\n".join(review.new_names)})
    context = {"membership": membership, "form": form, "review": review, "choices": choices}
    # htmx shows only a reply of 200.
    status = 200 if review or request.htmx else 400
    return render(request, "clubs/pupils/review.html", context, status=status)
