"""Who is in a club: joining by its link or its code, making organisers, removing and leaving.

Each asks on a GET, and acts on a POST.
"""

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
from config.common.names import named
from games.clubs import invitations, join_codes
from games.clubs.forms import CodeForm, RemovalForm
from games.clubs.models import Club, Membership
from games.clubs.presenters import questions
from games.clubs.selectors.clubs import club_with_code, find_membership
from games.clubs.services import clubs, members
from games.errors import Refused

from .access import for_members, for_organisers, page_with_form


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


def _ask(
    request: HttpRequest,
    membership: Membership,
    question: questions.Question,
    form: RemovalForm | None = None,
) -> HttpResponse:
    context = {"membership": membership, "question": question, "form": form}
    return render(request, "clubs/question.html", context)


def _ask_if_free(
    request: HttpRequest, membership: Membership, question: questions.Question
) -> HttpResponse:
    """Someone who cannot go yet is told why on the club's page, where they can put it right."""
    try:
        members.check_can_go(membership)
    except Refused as refusal:
        messages.info(request, str(refusal))
        return redirect(membership.club)
    return _ask(request, membership, question)


def _other_member(organiser: Membership, member_id: int) -> Membership | None:
    others = organiser.club.memberships.exclude(pk=organiser.pk)
    return others.select_related("player").filter(pk=member_id).first()


def _gone(request: HttpRequest, organiser: Membership) -> HttpResponse:
    messages.info(request, gettext("That player is no longer in the club."))
    return redirect(organiser.club)


@page_with_form
@for_organisers
def promote_member(request: HttpRequest, membership: Membership, member_id: int) -> HttpResponse:
    member = _other_member(membership, member_id)
    if member is None:
        return _gone(request, membership)
    if request.method != "POST":
        return _ask(request, membership, questions.ask_to_promote(member))
    members.promote(membership, member)
    done = named(gettext("{name} is now an organiser."), name=member.name)
    messages.success(request, done)
    return redirect(membership.club)


@page_with_form
@for_organisers
def remove_member(request: HttpRequest, membership: Membership, member_id: int) -> HttpResponse:
    club, member = membership.club, _other_member(membership, member_id)
    if member is None:
        return _gone(request, membership)
    form = RemovalForm(request.POST if request.method == "POST" else None, member)
    if not form.is_valid():
        return _ask(request, membership, questions.ask_to_remove(member), form)
    members.remove(membership, member, keep_cards=form.cleaned_data.get("keep_cards", False))
    if "renew" not in form.fields:
        done = gettext("{name} is no longer in the club.")
    elif form.cleaned_data["renew"]:
        clubs.renew_link(club, membership.player)
        done = gettext("{name} is no longer in the club, which has a new link and code.")
    else:
        done = gettext(
            "{name} is no longer in the club, but can join again until you renew its link."
        )
    messages.success(request, named(done, name=member.name))
    return redirect(club)


@page_with_form
@for_members
def step_down(request: HttpRequest, membership: Membership) -> HttpResponse:
    if membership.is_organiser and request.method != "POST":
        return _ask_if_free(request, membership, questions.ask_to_step_down(membership))
    if membership.is_organiser:
        members.step_down(membership)
    messages.success(request, gettext("You are not an organiser of this club now."))
    return redirect(membership.club)


@page_with_form
@partial(once, for_scripts=True)
@for_members
def leave_club(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _ask_if_free(request, membership, questions.ask_to_leave(membership))
    members.leave(membership)
    messages.success(request, gettext("You have left the club."))
    return redirect("clubs")
