"""A player's drills: how they went, and what they say about the next one."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from math import comb
from statistics import fmean
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from accounts.models import User
from games import days
from games.engine import DRILLS, Mode
from games.engine.dealers import split
from games.models import Game, GameQuerySet
from games.training.models import Drill

from .evidence import COACHED_MODES
from .queue import Solve, solves_of

BOARD_SIZES = (6, 9, 12)
TREND_DRILLS = 30
# At this pace, twenty boards take a little under three minutes.
_LONGEST_BOARD_MS = 8500
# A dealt board of twelve holds about this many sets, and a drill's holds one.
_SETS_ON_A_DEAL = 2.5
_FEWEST_BOARDS_FOR_A_PACE = 3
_GAMES_FOR_A_PACE = 10
_RUN_COLUMNS = ("player", "time_ms", "turn", "day")


class Part(Enum):
    """The kinds of board that a drill can hold."""

    RETRIED = auto()
    ONE_SET = auto()
    THIRD_CARD = auto()


def solves_by_part(drill: Drill) -> dict[Part, list[Solve]]:
    parts: dict[Part, list[Solve]] = {}
    for solve in solves_of([drill.game])[drill.pk]:
        given, _ = split(drill.game.script[solve.turn])
        fresh = Part.THIRD_CARD if given else Part.ONE_SET
        parts.setdefault(Part.RETRIED if drill.retried[solve.turn] else fresh, []).append(solve)
    return parts


def _drills(games: GameQuerySet) -> QuerySet[Drill]:
    return Drill.objects.filter(game__in=games).select_related("game")


def next_board_size(player: User) -> int:
    """The largest size at which twenty boards would take the player under three minutes."""
    if not (pace := _pace_in_drills(player) or _pace_in_games(player)):
        return BOARD_SIZES[0]
    size, ms = pace
    # A search takes about as long as the board has pairs to try.
    fitting = [one for one in BOARD_SIZES if ms * comb(one, 2) / comb(size, 2) <= _LONGEST_BOARD_MS]
    return max(fitting, default=BOARD_SIZES[0])


def _pace_in_drills(player: User) -> tuple[int, float] | None:
    games = player.games.filter(mode__in=DRILLS, turn__gte=_FEWEST_BOARDS_FOR_A_PACE)
    drill = _drills(games).filter(board_size__isnull=False).order_by("-game_id").first()
    if drill is None or drill.board_size is None:
        return None
    solves = solves_by_part(drill).get(Part.ONE_SET)
    if not solves:
        return None
    # Being shown a set at once must not pass for speed.
    times = (max(s.ms, 2 * _LONGEST_BOARD_MS) if s.was_shown else s.ms for s in solves)
    return drill.board_size, fmean(times)


def _pace_in_games(player: User) -> tuple[int, float] | None:
    recent = player.games.ranked().filter(mode__in=COACHED_MODES).order_by("-created_at")
    totals = recent[:_GAMES_FOR_A_PACE].aggregate(ms=Sum("last_find_ms"), finds=Sum("turn"))
    if not totals["finds"]:
        return None
    return BOARD_SIZES[-1], _SETS_ON_A_DEAL * totals["ms"] / totals["finds"]


class Run(NamedTuple):
    """One finished drill."""

    game: Game

    @property
    def board_ms(self) -> int:
        """The mean time for a board, penalties included."""
        return (self.game.time_ms or 0) // self.game.turn


@dataclass(frozen=True)
class Trend:
    board_size: int | None
    runs: list[Run]
    """The latest, oldest first."""

    best: Run | None
    """The quickest ever in which no set was shown."""


def _finished(player: User, mode: Mode) -> GameQuerySet:
    return player.games.filter(mode=mode.key, status=Game.Status.FINISHED, void=False)


def trend_of(
    player: User, mode: Mode, board_size: int | None, before: datetime | None = None
) -> Trend:
    """Times compare only within one drill and one size of board."""
    games = _finished(player, mode).filter(drill__board_size=board_size).only(*_RUN_COLUMNS)
    if before:
        games = games.filter(ended_at__lt=before)
    latest = list(games.order_by("-ended_at")[:TREND_DRILLS])
    best = games.filter(hints=None).order_by(F("time_ms") / F("turn"), "ended_at").first()
    return Trend(
        board_size=board_size,
        runs=[Run(game) for game in reversed(latest)],
        best=Run(best) if best else None,
    )


def latest_trends(player: User) -> dict[str, Trend]:
    """For each drill that the player has finished, at the size of board that they last played."""
    trends = {}
    for key, mode in DRILLS.items():
        newest_first = _finished(player, mode).order_by("-ended_at")
        if last := newest_first.values("drill__board_size").first():
            trends[key] = trend_of(player, mode, last["drill__board_size"])
    return trends


def drill_before(game: Game) -> Drill | None:
    """The same player's last finished drill of this kind."""
    earlier = _finished(game.player, game.rules).filter(created_at__lt=game.created_at)
    return _drills(earlier).order_by("-game__created_at").first()


def day_streak(player: User, mode: Mode) -> int:
    games = _finished(player, mode).filter(day__isnull=False)
    finished_days = games.order_by("-day").values_list("day", flat=True)
    return days.streak(day for day in finished_days.distinct() if day)


def running_drills(player: User) -> dict[str, Game]:
    games = player.games.filter(mode__in=DRILLS, ended_at=None, started_at__isnull=False)
    return {game.mode: game for game in games}
