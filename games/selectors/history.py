"""Lists of one player's games."""

from django.db.models import F, Q

from accounts.models import User
from games import days
from games.engine import Mode
from games.models import Game, GameQuerySet


def history(player: User, mode: Mode | None, *, by_result: bool) -> GameQuerySet:
    """Every game whose cards were turned up. Results compare only within a mode."""
    games = player.games.filter(started_at__isnull=False).defer("deck")
    if mode:
        games = games.filter(mode=mode.key)
    if by_result:
        return games.order_by("mode", F("score").asc(nulls_last=True), "ended_at", "pk")
    return games.order_by("-created_at", "-pk")


def mode_to_show(player: User, usual: Mode) -> Mode:
    """The usual mode, unless the player has played only others: then their latest."""
    played = player.games.played()
    if played.filter(mode=usual.key).exists():
        return usual
    latest = played.order_by("-created_at").first()
    return latest.rules if latest else usual


def recent_results(player: User, count: int) -> list[Game]:
    """What a profile shows: results that count."""
    return list(player.games.ranked().order_by("-created_at", "-pk")[:count])


def resumable_games(player: User) -> dict[str, Game]:
    """The running game in each mode. A past Daily resumes from the history instead."""
    is_current = Q(daily_date=None) | Q(daily_date=days.today())
    games = player.games.filter(is_current, ended_at=None, started_at__isnull=False)
    return {game.mode: game for game in games}
