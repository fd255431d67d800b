"""A player's drills: how they went, and what they say about the next one."""

from dataclasses import dataclass
from datetime import datetime
from math import comb
from statistics import fmean
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from accounts.models import User
from games import days
from games.engine import DRILLS, Cards, Mode
from games.engine.dealers import split
from games.models import Game, GameQuerySet
from games.training.boards import LEVELS
from games.training.models import FEATURE, RETRY, SEARCHES, THIRD, WORKOUT, Drill

from .evidence import COACHED_MODES
from .queue import Solve, solves_of

BOARD_SIZES = tuple(LEVELS)
TREND_DRILLS = 30
# At this pace, twenty boards take a little under three minutes.
_LONGEST_BOARD_MS = 8500
# A dealt board of twelve holds about this many sets, and a drill's holds one.
_SETS_ON_A_DEAL = 2.5
_FEWEST_BOARDS_FOR_A_PACE = 3
_GAMES_FOR_A_PACE = 10
_RUN_COLUMNS = ("player", "time_ms", "turn", "day")


def parts_of(drill: Drill) -> list[Mode]:
    """For each turn, the drill that its board comes from."""
    keys = {turn: key for key, turns in drill.method_turns.items() for turn in turns}

    def part(turn: int, board: Cards) -> Mode:
        if drill.retried[turn]:
            return RETRY
        given, _ = split(board)
        return THIRD if given else DRILLS[keys.get(turn, FEATURE.key)]

    return [part(turn, board) for turn, board in enumerate(drill.game.script)]


def solves_by_part(drill: Drill) -> dict[Mode, list[Solve]]:
    parts = parts_of(drill)
    solves: dict[Mode, list[Solve]] = {}
    for solve in solves_of([drill.game])[drill.pk]:
        solves.setdefault(parts[solve.turn], []).append(solve)
    return solves


def _drills(games: GameQuerySet) -> QuerySet[Drill]:
    return Drill.objects.filter(game__in=games).select_related("game")


def next_board_size(player: User, mode: Mode) -> int:
    """The largest size at which twenty boards would take the player under three minutes."""
    if not (pace := _pace_in_drills(player, mode) or _pace_in_games(player)):
        return BOARD_SIZES[0]
    size, ms = pace
    # A search takes about as long as the board has pairs to try.
    fitting = [one for one in BOARD_SIZES if ms * comb(one, 2) / comb(size, 2) <= _LONGEST_BOARD_MS]
    return max(fitting, default=BOARD_SIZES[0])


def _pace_in_drills(player: User, mode: Mode) -> tuple[int, float] | None:
    """From the last drill of this kind, or else from the last that had boards like its own."""
    parts = SEARCHES if mode is WORKOUT else (mode,)
    for modes in ([mode], [WORKOUT, *parts]):
        keys = [one.key for one in modes]
        games = player.games.filter(mode__in=keys, turn__gte=_FEWEST_BOARDS_FOR_A_PACE)
        drill = _drills(games).order_by("-game_id").first()
        if drill is None or drill.board_size is None:
            continue
        by_part = solves_by_part(drill)
        solves = [solve for part in parts for solve in by_part.get(part, ())]
        if len(solves) >= _FEWEST_BOARDS_FOR_A_PACE:
            # Being shown a set at once must not pass for speed.
            times = (max(s.ms, 2 * _LONGEST_BOARD_MS) if s.was_shown else s.ms for s in solves)
            return drill.board_size, fmean(times)
    return None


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
    player: User, mode: Mode, board_size: int | None, emphasis: str, before: datetime | None = None
) -> Trend:
    """Times compare only within one drill, one size of board and one mix of boards."""
    alike = _finished(player, mode).filter(drill__board_size=board_size, drill__emphasis=emphasis)
    games = alike.only(*_RUN_COLUMNS)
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
    """For each drill that the player has finished, its runs that were like the last."""
    trends = {}
    for key, mode in DRILLS.items():
        newest_first = _finished(player, mode).filter(drill__isnull=False).order_by("-ended_at")
        if last := newest_first.values_list("drill__board_size", "drill__emphasis").first():
            trends[key] = trend_of(player, mode, *last)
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
