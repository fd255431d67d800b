"""Making organisers, removing members and leaving. Each asks on a GET, and acts on a POST."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.once import once
from config.common.names import named
from games.clubs.forms.club import RemovalForm
from games.clubs.models import Membership
from games.clubs.presenters import questions
from games.clubs.services import clubs, members
from games.errors import Refused

from .access import for_members, for_organisers, page_with_form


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
