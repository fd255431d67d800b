"""Making, changing and deleting a club."""

from django.db import transaction
from django.db.models import Subquery
from django.utils import timezone
from django.utils.translation import gettext

from accounts import signups
from accounts.locks import unchanged
from accounts.models import User
from accounts.services import delete_player
from config.common.pacing import paced
from games.challenges.models import Challenge
from games.clubs import join_codes
from games.clubs.models import Club, Membership
from games.clubs.services.members import check_can_organise_more
from games.errors import Refused


def may_make_clubs(player: User) -> bool:
    """A club's link admits newcomers, so on a closed site only staff may have one."""
    return player.kind == User.Kind.MEMBER and (signups.are_open() or player.is_staff)


def make_club(player: User, name: str) -> Club:
    if not may_make_clubs(player):
        raise Refused(gettext("Your account cannot make clubs on this site."))
    with unchanged(player):
        check_can_organise_more(player.pk)
        club = Club.objects.create(
            name=name, join_code=join_codes.new_code(), is_link_from_staff=player.is_staff
        )
        club.memberships.create(player=player, is_organiser=True)
    return club


def rename(club: Club, name: str) -> None:
    Club.objects.filter(pk=club.pk).update(name=name)


def set_language(club: Club, language: str) -> None:
    """These are two transactions, since a player's lock is never taken after a club's.

    The pupils take what is stored by then, so that of two changes at once both end on the later.
    """
    stored = Club.objects.filter(pk=club.pk)
    stored.update(language=language)
    pupils = User.objects.filter(kind=User.Kind.PUPIL, memberships__club=club)
    pupils.update(club_language=Subquery(stored.values("language")))


def renew_link(club: Club, organiser: User) -> None:
    Club.objects.filter(pk=club.pk).update(
        join_code=join_codes.new_code(), is_link_from_staff=organiser.is_staff
    )


def close_link(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(join_code="")


def delete_club(club: Club) -> None:
    """Its pupils go first, in turns. If that is cut short, the club can be deleted again.

    Its rounds' challenges stay, closed and behind no link, for the members who played them.
    """
    close_link(club)
    pupils = Membership.objects.filter(club=club).pupils()
    still_open = Challenge.objects.filter(round__club=club, closed_at=None)
    while Club.objects.filter(pk=club.pk).exists():
        for player_id in paced(pupils.values_list("player", flat=True)):
            delete_player(player_id)
        with transaction.atomic():
            stored = Club.objects.select_for_update().filter(pk=club.pk).first()
            # Another organiser may have added a pupil meanwhile.
            if stored and not pupils.exists():
                still_open.update(closed_at=timezone.now())
                stored.delete()
