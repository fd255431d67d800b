from collections import Counter
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from games import days
from games.engine import MODES, Mode
from games.models import Game
from games.occasions import CHOSEN_FREELY

# Home reads no further back, so it costs the same however much the player has played.
_RECENT_GAMES = 50
_GAMES_OF_A_HABIT = 10


class RecentGame(NamedTuple):
    mode: str
    occasion: str
    status: str


def resumable_games(player: User) -> dict[str, Game]:
    """The running game in each mode, oldest first. A past Daily resumes from the history."""
    is_current = Q(occasion__in=CHOSEN_FREELY) | Q(daily_date=days.today())
    # Naming the modes lets the database go straight to the running games in an index.
    running = player.games.filter(mode__in=MODES, ended_at=None)
    games = running.filter(is_current, started_at__isnull=False)
    return {game.mode: game for game in sorted(games, key=lambda game: game.created_at)}


def recent_games(player: User) -> list[RecentGame]:
    """The latest games in which the player found something, newest first."""
    games = player.games.filter(turn__gt=0).order_by("-created_at")
    return [RecentGame(*row) for row in games.values_list(*RecentGame._fields)[:_RECENT_GAMES]]


def usual_mode(recent: list[RecentGame]) -> Mode | None:
    """The mode that the player chose most often of late. A tie goes to the latest."""
    chosen = [game.mode for game in recent if game.occasion in CHOSEN_FREELY][:_GAMES_OF_A_HABIT]
    return MODES[Counter(chosen).most_common(1)[0][0]] if chosen else None


def has_finished_today(player: User, mode: Mode) -> bool:
    games = player.games.filter(mode=mode.key, day=days.today())
    return games.filter(status=Game.Status.FINISHED, void=False).exists()
