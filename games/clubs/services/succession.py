"""Keeps each club organised, and its pupils safe, when an account is deleted or banned."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.models import User
from accounts.signals import Effect, StillNeeded
from config.common.names import alphabetical, named
from games.clubs.models import Club, Membership
from games.clubs.selectors.clubs import (
    has_organiser,
    heir_of,
    holds_link_to_pupils,
    is_alone,
    is_needed,
    may_know_cards,
)
from games.clubs.services.cards import end_cards
from games.clubs.services.clubs import close_link, delete_club
from games.clubs.services.locks import locked_club
from games.clubs.services.members import losing_powers
from games.errors import Refused


def _memberships(player_id: int) -> QuerySet[Membership]:
    """A pupil's is left out. They are in one order, so that two callers' locks cannot deadlock."""
    own = Membership.objects.filter(player=player_id, pupil_name="")
    return own.select_related("club").order_by("club")


def effects_of_deletion(player_id: int) -> list[Effect]:
    members = sorted(_memberships(player_id), key=lambda member: alphabetical(member.club.name))
    return [effect for member in members if (effect := _effect(member))]


def _effect(member: Membership) -> Effect | None:
    if is_needed(member):
        return Effect(named(_hand_on_first(), club=member.club.name), is_obstacle=True)
    if is_alone(member):
        sentence = gettext("{club} has nobody else in it, so it is deleted too.")
    elif may_know_cards(member):
        sentence = gettext(
            "The sign-in cards of {club} will stop working. To keep them, ask another organiser "
            "to remove you from the club first."
        )
    else:
        return None
    return Effect(named(sentence, club=member.club.name))


def _hand_on_first() -> str:
    return gettext(
        "{club} needs an organiser. Make someone else an organiser first, or delete the club."
    )


def leave_every_club(player_id: int) -> None:
    """Before their account is deleted. With `StillNeeded`, they have left none."""
    if members := list(_memberships(player_id)):
        with transaction.atomic():
            for member in members:
                # A refusal says that someone has just deleted the club.
                with suppress(Refused), losing_powers(member), locked_club(member.club_id):
                    _leave(member)


def _leave(member: Membership) -> None:
    """Call it holding the club's lock."""
    current = Membership.objects.filter(pk=member.pk).first()
    if current is None:
        return
    if is_needed(current):
        raise StillNeeded(_hand_on_first().format(club=current.club.name))
    if is_alone(current):
        delete_club(current.club)
    else:
        current.delete()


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
