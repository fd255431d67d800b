"""Who is in a club, and who organises it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext, ngettext

from accounts.locks import locked, unchanged
from accounts.models import User
from games.clubs.models import Club, Membership
from games.clubs.selectors import clubs
from games.clubs.services.cards import end_cards
from games.clubs.services.locks import locked_club
from games.errors import Refused

MOST_MEMBERS = 2000


def check_room(club: Club, newcomers: int) -> None:
    """Call it holding the club's lock."""
    if club.memberships.count() + newcomers > MOST_MEMBERS:
        limit = ngettext(
            "There is not enough room. A club can have %(most)d member at most.",
            "There is not enough room. A club can have %(most)d members at most.",
            MOST_MEMBERS,
        )
        raise Refused(limit % {"most": MOST_MEMBERS})


def check_can_organise_more(player_id: int) -> None:
    """Call it holding the player's lock."""
    if not clubs.can_organise_more(player_id):
        limit = ngettext(
            "One person can organise %(most)d club at most.",
            "One person can organise %(most)d clubs at most.",
            clubs.MOST_CLUBS,
        )
        raise Refused(limit % {"most": clubs.MOST_CLUBS})


@contextmanager
def organised_by(organiser: Membership) -> Iterator[Club]:
    """The locked club. Of two organisers who remove each other at once, this refuses the second."""
    with locked_club(organiser.club_id) as club:
        if not club.memberships.active().filter(pk=organiser.pk, is_organiser=True).exists():
            raise Refused(gettext("Only the club's organisers can do that."))
        yield club


def join(player: User, club: Club) -> None:
    """Join the club as it was found, unless its code has changed since.

    Members see the pupils' names, so the link of a club with pupils admits only one.
    """
    if player.kind != User.Kind.MEMBER:
        raise Refused(gettext("Only a player with an account of their own can join a club."))
    with unchanged(player), locked_club(club.pk) as current:
        if current.memberships.filter(player=player).exists():
            return
        if not current.join_code or current.join_code != club.join_code:
            raise Refused(
                gettext("This link has stopped working. Ask the organiser for a new one.")
            )
        check_room(current, 1)
        current.memberships.create(player=player)
        if current.has_pupils():
            current.join_code = ""
            current.save(update_fields=["join_code"])


def promote(organiser: Membership, member: Membership) -> None:
    with locked(member.player_id), organised_by(organiser):
        appoint(member)


def appoint(member: Membership) -> None:
    """Make them an organiser, on nobody's authority but the caller's."""
    if member.is_pupil:
        raise Refused(gettext("A pupil cannot be an organiser."))
    with locked(member.player_id), locked_club(member.club_id) as club:
        current = club.memberships.active().filter(pk=member.pk).first()
        if current is None:
            raise Refused(gettext("That player is no longer in the club."))
        if not current.is_organiser:
            check_can_organise_more(current.player_id)
            club.memberships.filter(pk=current.pk).update(is_organiser=True)


def remove(organiser: Membership, member: Membership, *, keep_cards: bool = False) -> None:
    with losing_powers(member, keep_cards=keep_cards), organised_by(organiser) as club:
        check_can_go(member)
        club.memberships.filter(pk=member.pk).delete()


@contextmanager
def losing_powers(member: Membership, *, keep_cards: bool = False) -> Iterator[None]:
    """A transaction that ends the cards and the link they may know. Take the club's lock inside it.

    Only someone else may keep the cards, or an organiser could leave just ahead of a removal.
    """
    with transaction.atomic():
        if not keep_cards and clubs.may_know_cards(member):
            end_cards(member.club)
        yield
        if clubs.holds_link_to_pupils(member):
            Club.objects.filter(pk=member.club_id).update(join_code="")


def check_can_go(member: Membership) -> None:
    """Raise `Refused` if they may neither leave nor step down."""
    if member.is_pupil:
        raise Refused(gettext("A pupil stays in their club until an organiser deletes them."))
    if not clubs.has_organiser(member.club, besides=member.player_id):
        raise Refused(
            gettext(
                "A club needs an organiser. Make someone else an organiser first, or delete the "
                "club."
            )
        )


def leave(member: Membership, *, keep_cards: bool = False) -> None:
    with losing_powers(member, keep_cards=keep_cards), locked_club(member.club_id) as club:
        check_can_go(member)
        club.memberships.filter(pk=member.pk).delete()


def step_down(organiser: Membership) -> None:
    with losing_powers(organiser), locked_club(organiser.club_id) as club:
        check_can_go(organiser)
        club.memberships.filter(pk=organiser.pk).update(is_organiser=False)
