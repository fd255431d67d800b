from django.db.models import Q

from accounts.models import User
from games import days
from games.models import Game
from games.models.game import FREE_PLAY


def resumable_games(player: User) -> dict[str, Game]:
    """The running game in each mode. A past Daily resumes from the history instead."""
    is_current = Q(occasion=FREE_PLAY) | Q(daily_date=days.today())
    games = player.games.filter(is_current, ended_at=None, started_at__isnull=False)
    return {game.mode: game for game in games}
