"""Every change to who is in a club holds that club's row. A player's lock is taken before it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from games.clubs.models import Club
from games.errors import Refused


@contextmanager
def locked_club(club_id: int) -> Iterator[Club]:
    """The club as it is now, in a transaction in which nobody else changes it."""
    with transaction.atomic():
        stored = Club.objects.filter(pk=club_id)
        # The update also takes the lock.
        if not stored.update(revision=F("revision") + 1):
            raise Refused(gettext("This club has been deleted."))
        yield stored.get()


def note_change_to(player_id: int) -> None:
    """Let the polls of the player's clubs know that the player is renamed, banned or going."""
    Club.objects.filter(memberships__player=player_id).update(revision=F("revision") + 1)
