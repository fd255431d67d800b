"""Who is in a club, and who organises it."""

from django.utils.translation import ngettext

from games.clubs.models import Club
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
