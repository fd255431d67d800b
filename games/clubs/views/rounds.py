from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from config.common.requests import HtmxRequest
from games.challenges.forms import PageForm
from games.clubs.models import Membership, Round
from games.clubs.presenters import rounds as presenters
from games.clubs.presenters.projector import present_projector
from games.clubs.presenters.round_page import present_round, present_table
from games.clubs.presenters.rounds import Live
from games.clubs.presenters.stuck import present_stuck
from games.clubs.round_forms import DueForm, ProjectorForm, RoundForm
from games.clubs.selectors.rounds import find_round
from games.clubs.services import rounds as services
from games.forms import DEFAULT_MODE, parse
from games.occasions import free_modes
from games.views.access import retry_if_gone
from games.views.starting import consent_in
from games.views.way_in import way_into

from .access import for_members, for_organisers


@require_safe
@never_cache
def open_rounds(request: HttpRequest) -> HttpResponse:
    """Home's panel. If its player has signed out in another tab, Home is drawn again."""
    if request.user.pk is None:
        return HttpResponseClientRefresh()
    return if_changed(request, presenters.present_open_rounds(request.user.pk))


@require_safe
@for_members
def club_open_rounds(request: HttpRequest, membership: Membership) -> HttpResponse:
    return if_changed(request, presenters.present_club_rounds(membership))


@require_safe
@for_members
def round_list(request: HttpRequest, membership: Membership) -> HttpResponse:
    return _list_page(request, membership, RoundForm())


def _list_page(request: HttpRequest, membership: Membership, form: RoundForm) -> HttpResponse:
    context = {
        "membership": membership,
        "rounds": presenters.present_club_rounds(membership),
        "listing": presenters.present_listing(membership, parse(PageForm, request.GET)["page"]),
        "form": form,
        "modes": free_modes(),
    }
    return render(request, "clubs/rounds.html", context, status=400 if form.errors else 200)


@require_POST
@for_organisers
def start(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = RoundForm(request.POST)
    if not form.is_valid():
        return _list_page(request, membership, form)
    name, due, is_relaxed = (form.cleaned_data[field] for field in ("name", "due", "relaxed"))
    mode = form.cleaned_data["mode"] or DEFAULT_MODE
    return redirect(
        services.start_round(membership, mode, is_relaxed=is_relaxed, name=name, due=due)
    )


@require_safe
@for_members
def round_page(request: HtmxRequest, membership: Membership, round_id: UUID) -> HttpResponse:
    round_ = _round(membership, round_id)
    table = present_table(round_, membership, parse(PageForm, request.GET)["page"])
    if request.htmx:
        return if_changed(request, table)
    return _round_page(request, membership, round_, table)


def _round_page(
    request: HttpRequest,
    membership: Membership,
    round_: Round,
    table: Live,
    refused: DueForm | None = None,
) -> HttpResponse:
    context = {
        "membership": membership,
        "page": present_round(round_, table),
        "form": refused or DueForm(initial={"due": presenters.due_day(round_)}),
    }
    return render(request, "clubs/round.html", context, status=400 if refused else 200)


@require_POST
@for_organisers
def change_due(request: HttpRequest, membership: Membership, round_id: UUID) -> HttpResponse:
    round_, form = _round(membership, round_id), DueForm(request.POST)
    if not form.is_valid():
        return _round_page(request, membership, round_, present_table(round_, membership, 1), form)
    services.change_due(round_, form.cleaned_data["due"])
    return redirect(round_)


@require_POST
@retry_if_gone
@for_members
def play(request: HttpRequest, membership: Membership, round_id: UUID) -> HttpResponse:
    round_, consent = _round(membership, round_id), consent_in(request, unless_told="ask")
    return way_into(request, services.play_round(membership, round_, consent))


@require_POST
@for_organisers
def close(request: HttpRequest, membership: Membership, round_id: UUID) -> HttpResponse:
    round_ = _round(membership, round_id)
    services.close_round(round_)
    return redirect(round_)


@require_safe
@for_organisers
def projector(request: HtmxRequest, membership: Membership, round_id: UUID) -> HttpResponse:
    round_, times = _round(membership, round_id), parse(ProjectorForm, request.GET)["times"]
    shows_times = times == "shown" if times else not round_.is_relaxed
    page = present_projector(round_, shows_times=shows_times)
    if request.htmx:
        return if_changed(request, page.wall)
    return render(request, "clubs/projector.html", {"membership": membership, "page": page})


@require_safe
@for_organisers
def stuck(request: HttpRequest, membership: Membership) -> HttpResponse:
    return if_changed(request, present_stuck(membership.club))


def _round(membership: Membership, round_id: UUID) -> Round:
    if (round_ := find_round(membership.club, round_id)) is None:
        raise Http404(gettext("This club has no such round."))
    return round_


def if_changed(request: HttpRequest, live: Live) -> HttpResponse:
    """htmx swaps nothing on a 204, so focus and selection stay where they are."""
    if request.GET.get("seen") == live.stamp:
        return HttpResponse(status=204)
    # The links to a table's other pages repeat the query, in which the stamp has no place.
    request.GET = QueryDict()
    return render(request, "clubs/_live_panel.html", {"live": live})
