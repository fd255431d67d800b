from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.dispatch import Signal
from django.utils import timezone

from accounts.locks import locked
from accounts.models import User
from accounts.preferences.services import save_settings
from accounts.services import delete_player
from config.common.pacing import paced
from games.models import Game
from games.occasions import occasion_of

from . import transitions
from .bests import refresh_bests
from .lifecycle import settle, store_ended

# Sent with `guest` and `member` under both their locks, just before the guest's games change hands.
guest_joining = Signal()


@dataclass(frozen=True)
class Clash:
    """A guest and an account each had a running game of one kind, and only one could go on."""

    kept: Game
    ended: Game
    guests_game_ended: bool

    is_loss: bool
    """Whether the game that ended had a move, or cannot be had again."""


def adopt_guest(guest: User, member: User) -> list[Clash]:
    """Give the guest's games to the account that they signed in to, and remove the guest.

    The caller should tell the player of each clash.
    """
    with locked(guest.pk, member.pk):
        # Either may have gone while this waited, as when the sign-in was sent twice.
        if not all(User.objects.filter(pk=one.pk).exists() for one in (guest, member)):
            return []
        now = timezone.now()
        for game in Game.objects.filter(player__in=[guest, member], ended_at=None):
            settle(game, now)
        # Features go first, since they decide which of the two players' attempts count.
        guest_joining.send(User, guest=guest, member=member)
        clashes = [
            _end_one(game, rival, now)
            for game in guest.games.running()
            for rival in member.games.same_kind_as(game).filter(ended_at=None)
        ]
        if guest.plays_relaxed:
            member.plays_relaxed = True
            save_settings(member.pk, {"plays_relaxed": True})
        results = list(guest.games.attempts())
        guest.games.update(player=member)
        guest.delete()
        refresh_bests(member.pk, results)
    return clashes


class _Worth(NamedTuple):
    """The reasons to let a running game go on, the strongest first."""

    is_irreplaceable: bool
    has_moves: bool
    has_started: bool
    can_count: bool


def _worth(game: Game) -> _Worth:
    return _Worth(
        is_irreplaceable=occasion_of(game).is_irreplaceable(game),
        has_moves=has_moves(game),
        has_started=game.started_at is not None,
        can_count=not game.practice,
    )


def _end_one(guests_game: Game, members_game: Game, now: datetime) -> Clash:
    """Of two games that are worth as much, the guest's goes on, since it is the one on screen."""
    guests_ends = _worth(guests_game) < _worth(members_game)
    kept, ended = (members_game, guests_game) if guests_ends else (guests_game, members_game)
    lost = _worth(ended)
    transitions.abandon(ended, now)
    store_ended(ended)
    return Clash(kept, ended, guests_ends, is_loss=lost.is_irreplaceable or lost.has_moves)


def has_moves(game: Game) -> bool:
    """A hint or a pause is a move too."""
    was_paused = game.paused_at or game.paused_ms
    return bool(game.turn or game.miss_count or was_paused or game.hints.exists())


def remove_gone_guests() -> int:
    """Delete the guests, with their games, who have not played for as long as a session lasts."""
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guests = User.objects.filter(kind=User.Kind.GUEST, date_joined__lt=cutoff)
    gone = guests.exclude(games__created_at__gte=cutoff)
    removed = 0
    for guest_id in paced(list(gone.values_list("pk", flat=True))):
        # The job can take minutes, in which a guest may have come back.
        if gone.filter(pk=guest_id).exists():
            delete_player(guest_id)
            removed += 1
    return removed
