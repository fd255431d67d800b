"""Lists of one player's games."""

from django.db.models import F

from accounts.models import User
from games.engine import DRILLS, MODES, Mode
from games.models import Game, GameQuerySet


def history(
    player: User, mode: Mode | None, *, by_result: bool, drills: bool = False
) -> GameQuerySet:
    """Every game whose cards were turned up. Results compare only within a mode."""
    games = player.games.filter(started_at__isnull=False).defer("deck", "script")
    games = games.select_related("drill")
    if mode:
        games = games.filter(mode=mode.key)
    elif drills:
        games = games.filter(mode__in=DRILLS)
    if by_result:
        return games.order_by("mode", F("score").asc(nulls_last=True), "ended_at", "pk")
    return games.order_by("-created_at", "-pk")


def mode_to_show(player: User, usual: Mode) -> Mode:
    """The usual mode, unless the player has played only others: then their latest."""
    played = player.games.played().filter(mode__in=MODES)
    if played.filter(mode=usual.key).exists():
        return usual
    latest = played.order_by("-created_at").first()
    return latest.rules if latest else usual


def recent_results(player: User, count: int) -> list[Game]:
    """What a profile shows: results that count."""
    return list(player.games.ranked().order_by("-created_at", "-pk")[:count])
