"""Keeps each club organised, and its pupils safe, when an account is deleted or banned."""

from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from accounts.signals import Effect, StillNeeded
from config.common.names import alphabetical, named
from games.clubs.models import Club, Membership, SignInCard
from games.clubs.selectors.clubs import has_organiser, heir_of, holds_link_to_pupils
from games.clubs.services.cards import end_cards
from games.clubs.services.clubs import close_link, delete_without_pupils
from games.clubs.services.locks import locked_club, note_change_to
from games.errors import Refused


def _memberships(player_id: int) -> QuerySet[Membership]:
    """A pupil's is left out. They are in one order, so that two callers' locks cannot deadlock."""
    own = Membership.objects.filter(player=player_id, pupil_name="")
    return own.select_related("club").order_by("club")


class _Tie(NamedTuple):
    """What a player's going would mean for one of their clubs."""

    club: Club
    is_alone: bool
    is_needed: bool
    """Other people would be left in a club that nobody organises."""

    may_know_cards: bool
    holds_link_to_pupils: bool


def _ties(player_id: int) -> list[_Tie]:
    """In one query, however many clubs they are in."""
    others = Membership.objects.filter(club=OuterRef("club")).exclude(player=player_id)
    own = (
        _memberships(player_id)
        .select_related("player")
        .annotate(
            has_others=Exists(others),
            has_deputy=Exists(others.active().filter(is_organiser=True)),
            has_pupils=Exists(others.pupils()),
            has_cards=Exists(SignInCard.objects.filter(membership__club=OuterRef("club"))),
        )
    )
    return [
        _Tie(
            club=one.club,
            is_alone=not one.has_others,
            is_needed=one.is_organiser and one.has_others and not one.has_deputy,
            may_know_cards=one.sees_cards and one.has_cards,
            holds_link_to_pupils=one.is_organiser and one.has_pupils,
        )
        for one in own
    ]


def effects_of_deletion(player_id: int) -> list[Effect]:
    ties = sorted(_ties(player_id), key=lambda tie: alphabetical(tie.club.name))
    return [effect for tie in ties if (effect := _effect(tie))]


def _effect(tie: _Tie) -> Effect | None:
    if tie.is_needed:
        return Effect(named(_hand_on_first(), club=tie.club.name), is_obstacle=True)
    if tie.is_alone:
        sentence = gettext("{club} has nobody else in it, so it is deleted too.")
    elif tie.may_know_cards:
        sentence = gettext(
            "The sign-in cards of {club} will stop working. To keep them, ask another organiser "
            "to remove you from the club first."
        )
    else:
        return None
    return Effect(named(sentence, club=tie.club.name))


def _hand_on_first() -> str:
    return gettext(
        "{club} needs an organiser. Make someone else an organiser first, or delete the club."
    )


def leave_every_club(player_id: int) -> None:
    """Before their account is deleted. With `StillNeeded`, they have left none."""
    if not (ties := _ties(player_id)):
        # A pupil has no ties, and stays in their club until their account goes.
        note_change_to(player_id)
        return
    with transaction.atomic():
        end_cards(*(tie.club for tie in ties if tie.may_know_cards))
        theirs = Club.objects.filter(pk__in=[tie.club.pk for tie in ties]).order_by("pk")
        locked = set(theirs.select_for_update(no_key=True))
        # Someone else may have left while this waited for the locks.
        ties = [tie for tie in _ties(player_id) if tie.club in locked]
        if needed := [tie.club for tie in ties if tie.is_needed]:
            raise StillNeeded(_hand_on_first().format(club=needed[0].name))
        linked = [tie.club.pk for tie in ties if tie.holds_link_to_pupils]
        theirs.filter(pk__in=linked).update(join_code="")
        delete_without_pupils([tie.club.pk for tie in ties if tie.is_alone])
        note_change_to(player_id)
        _memberships(player_id).filter(club__in=locked).delete()


def follow_ban_or_unban(player: User) -> None:
    """An unban may bring a member back to a club whose organiser is banned."""
    for member in _memberships(player.pk):
        if holds_link_to_pupils(member) and not player.is_active and not player.is_simulated:
            end_cards(member.club)
            close_link(member.club)
        find_organiser(member.club)


def find_organiser(club: Club) -> None:
    """A ban cannot wait until the club is handed on. It may be lifted, so nothing is deleted.

    A club with no heir goes to a superuser, who has power over every account already.
    """
    with suppress(Refused), locked_club(club.pk):
        if has_organiser(club):
            return
        close_link(club)
        caretaker = User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()
        if heir := heir_of(club):
            club.memberships.filter(pk=heir.pk).update(is_organiser=True)
        elif caretaker and club.memberships.active().exists():
            club.memberships.update_or_create(player=caretaker, defaults={"is_organiser": True})
