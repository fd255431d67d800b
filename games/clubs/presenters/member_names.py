"""Some of a club's members, named in a line for an organiser."""

from typing import NamedTuple

from django.utils.translation import ngettext

from games.clubs.models import Club, Membership
from games.clubs.selectors.clubs import PAGE_SIZE, members_among


class Names(NamedTuple):
    size: int
    members: list[Membership]
    more: str


def present_names(club: Club, players: list[int]) -> Names:
    members = members_among(club, players[:PAGE_SIZE])
    return Names(len(players), list(members.values()), and_more(len(players) - PAGE_SIZE))


def and_more(count: int) -> str:
    """What ends a list of players that is cut short, or nothing."""
    words = ngettext("And %(count)s more player.", "And %(count)s more players.", count)
    return words % {"count": count} if count > 0 else ""
