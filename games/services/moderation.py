"""An admin's rulings on games. Each says how many it changed, and the bests follow at once."""

from django.db.models import QuerySet

from accounts.models import User
from accounts.services import log_ruling
from games.models import Game

from .bests import rebuild_bests
from .locks import locked


def approve(games: QuerySet[Game], admin: User, reason: str) -> int:
    """A voided game stays held, so that restoring it sends it back for review."""
    return _rule(games & Game.objects.awaiting_review(), admin, "Approved", reason, held=False)


def void(games: QuerySet[Game], admin: User, reason: str) -> int:
    ended = games.filter(void=False).exclude(status=Game.Status.RUNNING)
    return _rule(ended, admin, "Voided", reason, void=True)


def restore(games: QuerySet[Game], admin: User, reason: str) -> int:
    return _rule(games.filter(void=True), admin, "Restored", reason, void=False)


def delete_games(games: QuerySet[Game]) -> None:
    for player_id in _players_of(games):
        with locked(player_id):
            games.filter(player=player_id).delete()
            rebuild_bests(player_id)


def _rule(games: QuerySet[Game], admin: User, ruling: str, reason: str, **flags: bool) -> int:
    changed = 0
    for player_id in _players_of(games):
        with locked(player_id):
            theirs = games.filter(player=player_id)
            log_ruling(admin, theirs, ruling, reason)
            changed += theirs.update(**flags)
            rebuild_bests(player_id)
    return changed


def _players_of(games: QuerySet[Game]) -> list[int]:
    """Each gets a transaction, so that a ruling on thousands of games keeps no one waiting."""
    return list(games.order_by().values_list("player", flat=True).distinct())
