"""Keeps a player's queue of slow boards. It catches up whenever it is about to be read."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import reduce
from itertools import islice, takewhile
from operator import or_
from statistics import median
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext

from accounts.locks import locked
from accounts.models import User
from games import days
from games.engine import DRILLS
from games.engine.searches import LONG_TIMES
from games.errors import Refused
from games.models import Board, Game
from games.occasions import relaxed_occasions
from games.training.models import Drill, SlowBoard
from games.training.selectors.queue import RETRIED_MODES, Solve, board_times_of, queued

QUEUE_LIMIT = 50
RECENT_GAMES = 20
BOARDS_A_GAME = 3
WAIT_DAYS = (1, 3, 7)
QUICK_SOLVES_TO_RETIRE = 2
# A multiple of the median find in the game that the board came from.
QUICK_TIMES = 1.25
# After this long, the player was more likely away than stuck.
AWAY_MS = 120_000


def bring_to_account(guest: User, member: User, **signal: Any) -> None:
    guest.slow_boards.update(player=member)


def catch_up(player: User) -> None:
    """Take in the games and drills that have ended since the last time."""
    ended = player.games.filter(started_at__isnull=False, ended_at__isnull=False, void=False)
    timed = ended.filter(mode__in=RETRIED_MODES).exclude(occasion__in=relaxed_occasions())
    recent = list(timed.order_by("-created_at")[:RECENT_GAMES])
    known = set(player.slow_boards.values_list("game", flat=True))
    unknown = [game for game in recent if game.pk not in known]
    solves = board_times_of(unknown)
    slow = [board for game in unknown for board in _slow_boards(game, solves[game.pk])]
    # Naming the modes lets an index pass over the player's other games.
    drills = Drill.objects.filter(
        game__player=player, game__mode__in=DRILLS, game__ended_at__isnull=False, is_marked=False
    )
    if not slow and not drills.exists():
        return
    with locked(player.pk):
        # The games may have been deleted, or adopted by another account, since they were read.
        own = set(
            player.games.filter(pk__in=[b.game_id for b in slow]).values_list("pk", flat=True)
        )
        _add([board for board in slow if board.game_id in own])
        for drill in drills.select_related("game").order_by("game__ended_at"):
            _mark(drill)
        _keep_to_limit(player, recent)


def queue_slowest(game: Game, count: int) -> list[SlowBoard]:
    """The game's slowest boards, slow or not, which its player has asked to retry."""
    with locked(game.player_id):
        if not Game.objects.filter(pk=game.pk, player=game.player_id).exists():
            raise Refused(gettext("You signed in or out in another tab. Go back and start again."))
        slowest = list(islice(_slowest_first(game, board_times_of([game])[game.pk]), count))
        # A drill's retried boards have their rows already, under the game that they came from.
        retried = _retried_in(game)
        _add([board for board in slowest if board.turn not in retried])
        rows = {board.turn: board for board in game.slow_boards.all()} | retried
        return [rows[board.turn] for board in slowest]


def _retried_in(game: Game) -> dict[int, SlowBoard]:
    """By turn, the boards of a drill that came from the queue, and that it still has."""
    keys = Drill.objects.filter(game=game).values_list("retried", flat=True).first() or []
    boards = SlowBoard.objects.in_bulk(filter(None, keys))
    return {turn: boards[key] for turn, key in enumerate(keys) if key in boards}


def _slowest_first(game: Game, solves: Sequence[Solve]) -> Iterator[SlowBoard]:
    """Unsaved, and without their cards. A board that needed a hint is slower than any other."""
    finds = [solve for solve in solves if solve.was_solved] or solves
    usual_ms = max(1, round(median(solve.ms for solve in finds))) if finds else 1
    return (
        SlowBoard(
            player_id=game.player_id,
            game=game,
            turn=solve.turn,
            took_ms=max(solve.ms, round(LONG_TIMES * usual_ms) + 1)
            if solve.was_shown
            else solve.ms,
            usual_ms=usual_ms,
            due_on=days.today(),
        )
        for solve in sorted(solves, key=lambda solve: (solve.was_shown, solve.ms), reverse=True)
    )


def _slow_boards(game: Game, solves: Sequence[Solve]) -> list[SlowBoard]:
    slow = takewhile(lambda b: b.took_ms > LONG_TIMES * b.usual_ms, _slowest_first(game, solves))
    return [board for board in slow if board.took_ms < AWAY_MS][:BOARDS_A_GAME]


def _add(boards: list[SlowBoard]) -> None:
    if not boards:
        return
    wanted = reduce(or_, (Q(game=board.game, turn=board.turn) for board in boards))
    dealt = Board.objects.filter(wanted).values_list("game", "turn", "previous", "cards")
    cards = {(game_id, turn): given + cards for game_id, turn, given, cards in dealt}
    for board in boards:
        board.cards = cards[board.game_id, board.turn]
    SlowBoard.objects.bulk_create(boards, ignore_conflicts=True)


def _mark(drill: Drill) -> None:
    """Move each retried board on, and queue each fresh one whose set had to be shown."""
    game = drill.game
    solves = board_times_of([game])[game.pk]
    retried = _retried_in(game)
    for solve in solves:
        if board := retried.get(solve.turn):
            _reschedule(board, solve, game.day or days.today())
    SlowBoard.objects.bulk_update(retried.values(), ["due_on", "solves", "quick_solves"])
    shown = {s.turn for s in solves if s.was_shown and s.turn not in retried}
    _add([board for board in _slowest_first(game, solves) if board.turn in shown])
    drill.is_marked = True
    drill.save(update_fields=["is_marked"])


def _reschedule(board: SlowBoard, solve: Solve, day: date) -> None:
    if solve.was_shown or solve.ms > LONG_TIMES * board.usual_ms:
        board.due_on, board.solves, board.quick_solves = day, 0, 0
    # A solve before the board is due says little about what will stay learnt.
    elif solve.was_solved and board.due_on is not None and board.due_on <= day:
        wait = WAIT_DAYS[min(board.solves, len(WAIT_DAYS) - 1)]
        board.solves += 1
        board.quick_solves += solve.ms <= QUICK_TIMES * board.usual_ms
        is_retired = board.quick_solves >= QUICK_SOLVES_TO_RETIRE
        board.due_on = None if is_retired else day + wait * days.DAY


def _keep_to_limit(player: User, recent: list[Game]) -> None:
    """The oldest boards retire first. A recent game keeps its rows, or they would come back."""
    newest_first = queued(player).order_by("-solves", "-game__created_at", "-took_ms")
    excess = list(newest_first.values_list("pk", flat=True)[QUEUE_LIMIT:])
    SlowBoard.objects.filter(pk__in=excess).update(due_on=None)
    player.slow_boards.filter(due_on=None).exclude(game__in=recent).delete()
