from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from accounts.services import delete_player
from config.common.turns import in_turns
from games.models import Game
from games.occasions import occasion_of
from games.signals import guest_joining

from . import transitions
from .bests import refresh_bests
from .lifecycle import settle
from .locks import locked


@dataclass(frozen=True)
class Clash:
    """A guest and an account each had a running game of one kind, and only one could go on."""

    kept: Game
    ended: Game
    guests_game_ended: bool


def adopt_guest(guest: User, member: User) -> list[Clash]:
    """Give the guest's games to the account that they signed in to, and remove the guest.

    The caller should tell the player of each clash.
    """
    with locked(guest.pk, member.pk):
        # Either may have gone while this waited, as when the sign-in was sent twice.
        if not all(User.objects.filter(pk=one.pk).exists() for one in (guest, member)):
            return []
        now = timezone.now()
        clashes = [
            _end_one(game, rival, now)
            for game in guest.games.running()
            if not settle(game, now)
            for rival in member.games.same_kind_as(game).filter(ended_at=None)
            if not settle(rival, now)
        ]
        guest_joining.send(User, guest=guest, member=member)
        results = list(guest.games.ranked())
        guest.games.update(player=member)
        guest.delete()
        refresh_bests(member.pk, results)
    return clashes


def _end_one(guests_game: Game, members_game: Game, now: datetime) -> Clash:
    """Of two games that have come as far, the guest's goes on, since it is the one on screen."""
    is_irreplaceable = occasion_of(members_game).must_resume(members_game)
    guests_ends = is_irreplaceable or _progress(guests_game) < _progress(members_game)
    kept, ended = (members_game, guests_game) if guests_ends else (guests_game, members_game)
    transitions.abandon(ended, now)
    ended.save()
    return Clash(kept, ended, guests_game_ended=guests_ends)


def _progress(game: Game) -> tuple[bool, bool]:
    return has_moves(game), game.started_at is not None


def has_moves(game: Game) -> bool:
    """A hint or a pause is a move too, and makes the game practice."""
    return bool(game.turn or game.miss_count or game.practice)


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
