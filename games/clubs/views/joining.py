"""Joining a club by its link or its code."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.models import User
from accounts.once import once
from config.common.errors import error_page
from games.clubs import invitations, join_codes
from games.clubs.forms.club import CodeForm
from games.clubs.models import Club
from games.clubs.selectors.clubs import club_with_code, find_membership
from games.clubs.services import members
from games.errors import Refused

from .access import page_with_form


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        return redirect("join", join_codes.grouped(form.cleaned_data["code"]))
    return _code_page(request, form, 400 if form.errors else 200)


@page_with_form
@never_cache
@partial(once, for_scripts=True)
def join(request: HttpRequest, code: str) -> HttpResponse:
    form = CodeForm({"code": code})
    if not form.is_valid():
        return _code_page(request, form, 404)
    if limits.is_reached(**_guesser(request)):
        form.add_error("code", gettext("Too many wrong codes. Try again in five minutes."))
        return _code_page(request, form, 429)
    club = club_with_code(form.cleaned_data["code"])
    if club is None:
        limits.take(**_guesser(request))
        unknown = gettext(
            "No club has this code now. Check it, or ask the organiser for a new one."
        )
        form.add_error("code", unknown)
        return _code_page(request, form, 404)
    if isinstance(request.user, User):
        return _for_player(request, request.user, club)
    invitations.invite(request, club)
    if request.method == "POST":
        return redirect_to_login(request.path)
    return render(request, "clubs/join.html", {"club": club})


def _for_player(request: HttpRequest, player: User, club: Club) -> HttpResponse:
    if find_membership(club.uuid, player.pk):
        return redirect(club)
    if player.is_pupil:
        only_one = gettext("A pupil is in one club, and cannot make or join another.")
        return error_page(request, 403, only_one, personal=True)
    if request.method != "POST":
        return render(request, "clubs/join.html", {"club": club})
    try:
        members.join(player, club)
    except Refused as refusal:
        return error_page(request, 409, str(refusal), personal=True)
    messages.success(request, gettext("Welcome to the club!"))
    return redirect(club)


def _code_page(request: HttpRequest, form: CodeForm, status: int) -> HttpResponse:
    # This sets the cookie by which a browser's guesses are counted.
    get_token(request)
    return render(request, "clubs/code.html", {"code_form": form}, status=status)


def _guesser(request: HttpRequest) -> dict[str, str]:
    """A browser runs out long before its network does, so one child cannot lock out the class."""
    counted = {"wrong_code_from_network": limits.network_of(request)}
    if browser := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        counted["wrong_code_in_browser"] = browser
    return counted
