"""Moving pupils from one club to another."""

from collections.abc import Collection
from contextlib import ExitStack

from django.utils import timezone
from django.utils.translation import gettext

from accounts.locks import locked
from accounts.models import User
from games.clubs.models import Membership
from games.clubs.names.spelling import key
from games.clubs.selectors.clubs import pupils_by_key, sorted_pupils
from games.clubs.services.clubs import close_link
from games.clubs.services.members import check_room, organised_by
from games.errors import Refused


def move_pupils(here: Membership, there: Membership, pupil_ids: Collection[int]) -> int:
    """Move all those who are still here, or none, and say how many.

    `here` and `there` are one organiser's. A pupil keeps their membership, and so their card.
    Joining closes there, as it does for new pupils.
    """
    asked = here.club.memberships.pupils().filter(pk__in=pupil_ids)
    with locked(*asked.values_list("player", flat=True)), ExitStack() as locks:
        # In one order, so that two moves in opposite directions cannot deadlock.
        clubs = {
            one: locks.enter_context(organised_by(one))
            for one in sorted((here, there), key=lambda one: one.club_id)
        }
        club, pupils = clubs[there], sorted_pupils(asked)
        if not pupils:
            raise Refused(gettext("Those pupils are no longer in this club."))
        taken = pupils_by_key(club)
        if clashes := [one.name for one in pupils if key(one.name) in taken]:
            advice = gettext("That club has pupils with these names: {names}. Rename yours first.")
            raise Refused(advice.format(names=", ".join(clashes)))
        check_room(club, len(pupils))
        close_link(club)
        User.objects.filter(pk__in=asked.values("player")).update(club_language=club.language)
        return asked.update(club=club, joined_at=timezone.now())
