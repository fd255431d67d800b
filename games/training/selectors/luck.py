"""One game's boards, against those that its player met around that time."""

from itertools import chain
from typing import NamedTuple

from games.models import Game
from games.training.coach.luck import Luck, luck_of
from games.training.coach.race import fit
from games.training.coach.searches import Searches

from .evidence import searches_in

# About three games of Classic, and sixteen.
FEWEST_FINDS = 65
_MOST_FINDS = 400
_MOST_GAMES = 40


class GameLuck(NamedTuple):
    searches: Searches
    """The game's own, by turn."""

    luck: Luck


def luck_in(game: Game) -> GameLuck | None:
    """None if the player has too few other games to say what is usual."""
    others = _games_around(game)
    if sum(other.turn for other in others) < FEWEST_FINDS:
        return None
    searches = searches_in([game])
    return GameLuck(searches, luck_of(searches, fit(searches_in(others))))


def _games_around(game: Game) -> list[Game]:
    """The games before it, so that an old game is judged by the pace of its day.

    Later games fill in for a player's first few. Each mode deals boards of its own hardness, so
    only this one counts.
    """
    games = Game.objects.attempts().filter(player=game.player_id, mode=game.mode, practice=False)
    games = games.only("turn")
    before = games.filter(ended_at__lt=game.ended_at).order_by("-ended_at")[:_MOST_GAMES]
    after = games.filter(ended_at__gt=game.ended_at).order_by("ended_at")[:_MOST_GAMES]
    around, finds = [], 0
    for other in chain(before, after):
        around.append(other)
        finds += other.turn
        if finds >= _MOST_FINDS:
            break
    return around
