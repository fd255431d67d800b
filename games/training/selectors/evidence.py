"""The games that the coach learns from."""

from django.db.models import OuterRef, Subquery

from accounts.models import User
from games.engine import DECK, MODES
from games.models import Board, Find, Game
from games.training.coach.diagnosis import RECENT_FINDS
from games.training.coach.searches import Search, Searches

from .queue import RETRIED_MODES

# In the other modes a search is no race among plain sets, or a feature never differs.
COACHED_MODES = [key for key in RETRIED_MODES if MODES[key].deck == DECK]
RECENT_GAMES = 100


def coached_games(player: User, finds: int = RECENT_FINDS) -> list[Game]:
    """The latest unassisted games, oldest first, going back until they hold that many finds."""
    games = player.games.attempts().filter(mode__in=COACHED_MODES, practice=False, turn__gt=0)
    recent = []
    for game in games.defer("deck").order_by("-created_at")[:RECENT_GAMES]:
        if finds <= 0:
            break
        recent.append(game)
        finds -= game.turn
    return recent[::-1]


def searches_in(games: list[Game]) -> Searches:
    """In the order of the games. `Searches.game` holds their keys."""
    board = Board.objects.filter(game=OuterRef("game"), turn=OuterRef("turn"))
    finds = Find.objects.filter(game__in=games).order_by("game__created_at", "game", "turn")
    rows = finds.values_list("game", "cards", Subquery(board.values("sets")), "find_ms")
    return Searches.of(map(Search._make, rows))
