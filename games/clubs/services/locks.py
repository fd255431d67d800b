"""Every change to who is in a club holds that club's row. A player's lock is taken before it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext

from games.clubs.models import Club
from games.errors import Refused


@contextmanager
def locked_club(club_id: int) -> Iterator[Club]:
    """The club as it is now, in a transaction in which nobody else changes it."""
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
        if club is None:
            raise Refused(gettext("This club has been deleted."))
        yield club
