"""How long each board of an ended game held its player."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.models import Find, Game, Hint


class Solve(NamedTuple):
    turn: int
    ms: int
    was_shown: bool
    """The player took a hint, or was shown the set."""


def solves_of(games: Sequence[Game]) -> dict[int, list[Solve]]:
    """Each game's finds in order, by the game's key."""
    shown = set(Hint.objects.filter(game__in=games).values_list("game", "turn"))
    solves = defaultdict(list)
    finds = Find.objects.filter(game__in=games).order_by("game", "turn")
    for game_id, turn, ms in finds.values_list("game", "turn", "find_ms"):
        solves[game_id].append(Solve(turn, ms, (game_id, turn) in shown))
    return solves
