"""Moving pupils from one club to another."""

from collections.abc import Collection
from contextlib import ExitStack
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from accounts.locks import locked
from accounts.models import User
from games.clubs.models import Club, Membership
from games.clubs.names.spelling import key
from games.clubs.selectors.clubs import may_know_cards, pupils_by_key, sorted_pupils
from games.clubs.services.cards import end_cards_of
from games.clubs.services.clubs import close_link
from games.clubs.services.members import check_room, organised_by
from games.errors import Refused


class Moved(NamedTuple):
    pupils: int
    cards_ended: bool


def move_pupils(
    here: Membership, there: Membership, pupil_ids: Collection[int], *, keep_cards: bool = False
) -> Moved:
    """Move all those who are still here, or none.

    `here` and `there` are one organiser's. Joining closes there, as it does for new pupils.
    Their cards end if an organiser who stays behind may have copies, unless they are to be kept.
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
        cards_end = not keep_cards and _leaves_cards_behind(here.club, club)
        if cards_end:
            end_cards_of(asked)
        return Moved(asked.update(club=club, joined_at=timezone.now()), cards_end)


def _leaves_cards_behind(old: Club, new: Club) -> bool:
    following = new.memberships.filter(is_organiser=True).values("player")
    staying = old.memberships.filter(is_organiser=True).exclude(player__in=following)
    return any(may_know_cards(organiser) for organiser in staying)
