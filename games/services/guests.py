from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import PREFERENCE_FIELDS, User
from accounts.services import delete_player
from config.common.turns import in_turns

from .bests import rebuild_bests
from .lifecycle import end_clashing_game, settle
from .locks import locked

_PALETTE_FIELDS = {"colours", "colour_1", "colour_2", "colour_3"}


def adopt_guest(guest: User, member: User) -> None:
    """Give the guest's games to the account that they signed in to, and remove the guest."""
    with locked(guest.pk, member.pk):
        now = timezone.now()
        for game in guest.games.running():
            if not settle(game, now):
                end_clashing_game(game, member, now)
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


def remove_gone_guests() -> int:
    """Delete the guests, with their games, who have not played for as long as a session lasts."""
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guests = User.objects.filter(kind=User.Kind.GUEST, date_joined__lt=cutoff)
    gone = guests.exclude(games__created_at__gte=cutoff)
    removed = 0
    for guest_id in in_turns(list(gone.values_list("pk", flat=True))):
        # The job can take minutes, in which a guest may have come back.
        if gone.filter(pk=guest_id).exists():
            delete_player(guest_id)
            removed += 1
    return removed
