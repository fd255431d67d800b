"""A player's clubs, and making, changing and deleting one."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.once import once
from games.challenges.forms import PageForm
from games.clubs.forms import ClubForm, CodeForm
from games.clubs.models import Membership
from games.clubs.presenters.club import present_club, present_invitation, present_list
from games.clubs.presenters.questions import ask_to_delete
from games.clubs.presenters.rounds import present_club_rounds
from games.clubs.presenters.standings import present_summary
from games.clubs.presenters.stuck import present_stuck
from games.clubs.services import clubs
from games.errors import Refused
from games.forms import parse

from .access import for_members, for_organisers, page_with_form


@require_safe
@never_cache
def club_list(request: HttpRequest) -> HttpResponse:
    return _list_page(request, ClubForm())


def _list_page(request: HttpRequest, form: ClubForm, status: int = 200) -> HttpResponse:
    player = request.user if isinstance(request.user, User) else None
    page = present_list(player, parse(PageForm, request.GET)["page"])
    context = {"page": page, "club_form": form, "code_form": CodeForm()}
    return render(request, "clubs/list.html", context, status=status)


@require_POST
@partial(once, for_scripts=True)
def new_club(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect_to_login(reverse("clubs"))
    form = ClubForm(request.POST)
    if not clubs.may_make_clubs(request.user):
        return _list_page(request, form, 403)
    if not form.is_valid():
        return _list_page(request, form, 400)
    try:
        return redirect(clubs.make_club(request.user, form.cleaned_data["name"]))
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return _list_page(request, form, 409)


@require_safe
@for_members
def club_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    context = {
        "membership": membership,
        "club_page": present_club(membership, parse(PageForm, request.GET)["page"]),
        "rounds": present_club_rounds(membership),
        "stuck": present_stuck(membership.club) if membership.is_organiser else None,
        "standings": present_summary(membership),
    }
    return render(request, "clubs/club.html", context)


@page_with_form
@for_organisers
def settings_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    """A POST renames the club."""
    club = membership.club
    form = ClubForm(request.POST if request.method == "POST" else None, initial={"name": club.name})
    if form.is_valid():
        clubs.rename(club, form.cleaned_data["name"])
        messages.success(request, gettext("The club's name is saved."))
        return redirect("club_settings", club.uuid)
    context = {
        "membership": membership,
        "form": form,
        "invitation": present_invitation(request, club),
    }
    return render(request, "clubs/settings.html", context, status=400 if form.errors else 200)


@require_POST
@for_organisers
def renew_link(request: HttpRequest, membership: Membership) -> HttpResponse:
    clubs.renew_link(membership.club, membership.player)
    messages.success(request, gettext("The club has a new link and code. No older one works."))
    return redirect("club_settings", membership.club.uuid)


@require_POST
@for_organisers
def close_link(request: HttpRequest, membership: Membership) -> HttpResponse:
    clubs.close_link(membership.club)
    messages.success(request, gettext("The link and code no longer work."))
    return redirect("club_settings", membership.club.uuid)


@page_with_form
@partial(once, for_scripts=True)
@for_organisers
def delete_club(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        context = {"membership": membership, "question": ask_to_delete(membership.club)}
        return render(request, "clubs/question.html", context)
    clubs.delete_club(membership.club)
    messages.success(request, gettext("The club is deleted."))
    return redirect("clubs")
