from django.utils import timezone

from accounts.models import PREFERENCE_FIELDS, User

from .bests import rebuild_bests
from .lifecycle import make_room_for, settle
from .locks import locked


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
    chosen = [
        name
        for name in PREFERENCE_FIELDS
        if getattr(member, name) == getattr(default, name) != getattr(guest, name)
    ]
    for name in chosen:
        setattr(member, name, getattr(guest, name))
    member.save(update_fields=chosen)
