"""The boards that wait to be retried, and how long each board of an ended game took its player."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Min, Q, QuerySet

from accounts.models import User
from games import days
from games.engine import DRILLS, MODES, FoundCards, Mode
from games.engine.patterns import Pattern
from games.models import Find, Game, Hint
from games.training.models import SlowBoard


def can_be_retried(mode: Mode) -> bool:
    """Whether a board of this mode stands alone: face up, with plain sets and no find to mind."""
    return mode.key in DRILLS or (
        type(mode.pattern) is Pattern
        and mode.found_cards is FoundCards.LEAVE
        and not mode.is_face_down
    )


RETRIED_MODES = [key for key, mode in MODES.items() if can_be_retried(mode)]


def queued(player: User) -> QuerySet[SlowBoard]:
    """In the order in which they are offered: those already begun, then the slowest."""
    boards = player.slow_boards.filter(due_on__isnull=False)
    return boards.order_by("-solves", (F("took_ms") * 100 / F("usual_ms")).desc(), "pk")


def due_boards(player: User) -> QuerySet[SlowBoard]:
    return queued(player).filter(due_on__lte=days.today())


class Queue(NamedTuple):
    due: int
    waiting: int
    next_due_on: date | None


def queue_of(player: User) -> Queue:
    later = Q(due_on__gt=days.today())
    return Queue(
        **player.slow_boards.aggregate(
            due=Count("pk", filter=Q(due_on__lte=days.today())),
            waiting=Count("pk", filter=later),
            next_due_on=Min("due_on", filter=later),
        )
    )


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
