"""An admin's rulings on games. Each says how many it changed, and the bests follow at once."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from accounts.locks import locked
from accounts.models import User
from accounts.services import log_ruling
from config.common.pacing import paced, paced_batches
from games.models import Best, Game

from .bests import refresh_bests


def approve(games: QuerySet[Game], admin: User, reason: str) -> int:
    """A voided game stays held, so that restoring it sends it back for review."""
    return _rule(games & Game.objects.awaiting_review(), admin, "Approved", reason, held=False)


def void(games: QuerySet[Game], admin: User, reason: str) -> int:
    ended = games.filter(void=False).exclude(status=Game.Status.RUNNING)
    return _rule(ended, admin, "Voided", reason, void=True)


def restore(games: QuerySet[Game], admin: User, reason: str) -> int:
    return _rule(games.filter(void=True), admin, "Restored", reason, void=False)


def delete_games(games: QuerySet[Game]) -> None:
    for player_id, batch in _batches(games):
        with locked(player_id):
            counted = list((batch & Game.objects.attempts()).only("mode", "day", "ended_at"))
            _, deleted = batch.delete()
            # Even a game that was no best matters if later ones remain, since it split their runs.
            if deleted.get(Best._meta.label) or _has_later_attempt(player_id, counted):
                refresh_bests(player_id, counted)


def _has_later_attempt(player_id: int, games: list[Game]) -> bool:
    """Than the first of these games, in the order of a run."""
    if not games:
        return False
    ended_at, pk = min((game.ended_at, game.pk) for game in games)
    is_later = Q(ended_at__gt=ended_at) | Q(ended_at=ended_at, pk__gt=pk)
    return Game.objects.attempts().filter(is_later, player=player_id).exists()


def _rule(games: QuerySet[Game], admin: User, ruling: str, reason: str, **flags: bool) -> int:
    changed = 0
    for player_id, batch in _batches(games):
        with locked(player_id):
            ruled = list(batch.defer("deck"))
            log_ruling(admin, ruled, ruling, reason)
            changed += batch.update(**flags)
            refresh_bests(player_id, ruled)
    return changed


def _batches(games: QuerySet[Game]) -> Iterator[tuple[int, QuerySet[Game]]]:
    """A few of one player's games at a time, newest first, so that thousands hold no one up."""
    by_player = defaultdict(list)
    for player_id, pk in games.order_by("-pk").values_list("player", "pk"):
        by_player[player_id].append(pk)
    for player_id, keys in paced(by_player.items()):
        for some in paced_batches(keys):
            yield player_id, games.filter(player=player_id, pk__in=some)
