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

    was_solved: bool = True
    """If not, the game ended on this board, which would have taken at least this long."""


def solves_of(games: Sequence[Game]) -> dict[int, list[Solve]]:
    """Each game's finds in order, by the game's key."""
    times = board_times_of(games)
    return {game.pk: [one for one in times[game.pk] if one.was_solved] for game in games}


def board_times_of(games: Sequence[Game]) -> dict[int, list[Solve]]:
    """As `solves_of`, and then the board on which the player gave up or time ran out."""
    shown = set(Hint.objects.filter(game__in=games).values_list("game", "turn"))
    times = defaultdict(list)
    finds = Find.objects.filter(game__in=games).order_by("game", "turn")
    for game_id, turn, ms in finds.values_list("game", "turn", "find_ms"):
        times[game_id].append(Solve(turn, ms, (game_id, turn) in shown))
    for game in games:
        if not game.is_finished or game.deadline_ms is not None:
            ms, was_shown = game.last_move_ms - game.last_find_ms, (game.pk, game.turn) in shown
            times[game.pk].append(Solve(game.turn, ms, was_shown, was_solved=False))
    return times
