"""Keeps each club organised when an organiser's account is deleted or banned."""

from contextlib import suppress

from accounts.models import User
from config.common.turns import in_turns
from games.clubs.models import Club
from games.clubs.selectors.clubs import has_organiser, heir_of
from games.clubs.services.clubs import close_link, delete_club
from games.clubs.services.locks import locked_club
from games.errors import Refused


def clubs_of(player_id: int) -> list[Club]:
    """A pupil's is left out. They are in one order, so that two callers' locks cannot deadlock."""
    joined = Club.objects.filter(memberships__player=player_id, memberships__pupil_name="")
    return list(joined.order_by("pk"))


def leave_every_club(player_id: int) -> None:
    """Before their account is deleted. A club that nobody can take over goes with it."""
    for club in in_turns(clubs_of(player_id)):
        # A refusal says that someone has just deleted the club.
        with suppress(Refused):
            with locked_club(club.pk):
                own = club.memberships.filter(player=player_id)
                is_needed = own.filter(is_organiser=True).exists() and not _pass_on(club, player_id)
                if not is_needed:
                    own.delete()
            if is_needed:
                delete_club(club)


def find_organiser(club: Club) -> None:
    """After a ban, which may be lifted, so nothing is deleted.

    A club with no heir goes to a superuser, who has power over every account already.
    """
    with suppress(Refused), locked_club(club.pk):
        if has_organiser(club):
            return
        close_link(club)
        if _pass_on(club) or not club.memberships.active().exists():
            return
        superusers = User.objects.filter(is_superuser=True, is_active=True)
        if caretaker := superusers.order_by("pk").first():
            club.memberships.update_or_create(player=caretaker, defaults={"is_organiser": True})


def _pass_on(club: Club, leaver_id: int | None = None) -> bool:
    """Promote the heir if need be, and say whether the club has an organiser without the leaver."""
    if has_organiser(club, besides=leaver_id):
        return True
    heir = heir_of(club, besides=leaver_id)
    if heir:
        club.memberships.filter(pk=heir.pk).update(is_organiser=True)
    return heir is not None
