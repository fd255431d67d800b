from django.utils import timezone

from accounts.models import PREFERENCE_FIELDS, User

from .bests import rebuild_bests
from .lifecycle import make_room_for, settle
from .locks import locked

_PALETTE_FIELDS = {"colours", "colour_1", "colour_2", "colour_3"}


def adopt_guest(guest: User, member: User) -> None:
    """Give the guest's games to the account that they signed in to, and remove the guest."""
    with locked(guest.pk, member.pk):
        now = timezone.now()
        for game in guest.games.running():
            if not settle(game, now):
                make_room_for(game, member, now)
        if guest.games.update(player=member):
            rebuild_bests(member.pk)
        _adopt_preferences(guest, member)
        guest.delete()


def _adopt_preferences(guest: User, member: User) -> None:
    """What the guest chose fills in what the account has left at its default."""
    default = User()
    untouched = {
        name for name in PREFERENCE_FIELDS if getattr(member, name) == getattr(default, name)
    }
    # A mix of two palettes could give two of the three colours the same ink.
    if not untouched >= _PALETTE_FIELDS:
        untouched -= _PALETTE_FIELDS
    chosen = [name for name in untouched if getattr(guest, name) != getattr(default, name)]
    for name in chosen:
        setattr(member, name, getattr(guest, name))
    member.save(update_fields=chosen)
