"""Leaderboards, ranks and a player's bests, read from the stored bests alone."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from accounts.models import User
from games import days
from games.engine import MODES, Mode
from games.models import Best, Game, Period
from games.occasions import occasion_of, usual_occasion

_READ_OF_A_BEST = (
    *("period", "starts_on", "score", "ended_at", "listed"),
    *("game__mode", "game__turn", "game__time_ms"),
)

PAGE_SIZE = 50

# An audience is a filter on `Best`: the players who are compared with each other.
EVERYONE = Q(listed=True)


def bests_on(day: date, player_id: int, mode: str) -> dict[str, Best]:
    """By period, for the periods that hold `day`. Each comes with its game's result."""
    starts = {period.value: period.start(day) for period in Period}
    bests = Best.objects.filter(
        player=player_id, mode=mode, period__in=starts, starts_on__in=starts.values()
    )
    rows = bests.select_related("game").only(*_READ_OF_A_BEST)
    return {best.period: best for best in rows if best.starts_on == starts[best.period]}


def personal_bests(player: User) -> dict[str, Game]:
    """The player's best game in each mode."""
    bests = player.bests.filter(period=Period.ALL).select_related("game")
    return {best.mode: best.game for best in bests}


class Standing(NamedTuple):
    rank: int
    best: Best

    @property
    def page(self) -> int:
        return (self.rank - 1) // PAGE_SIZE + 1


@dataclass(frozen=True)
class Leaderboard:
    mode: Mode
    period: Period
    starts_on: date
    audience: Q = EVERYONE

    @classmethod
    def of(cls, mode: Mode, period: Period, day: date, audience: Q = EVERYONE) -> "Leaderboard":
        """The board that holds `day`. If the mode has none for `period`, its first period's."""
        periods = usual_occasion(mode).periods
        period = period if period in periods else periods[0]
        return cls(mode, period, period.start(day), audience)

    @property
    def is_current(self) -> bool:
        return self.starts_on == self.period.start(days.today())

    @cached_property
    def _bests(self) -> QuerySet[Best]:
        return Best.objects.filter(
            self.audience, mode=self.mode.key, period=self.period, starts_on=self.starts_on
        )

    def _rows(self) -> QuerySet[Best]:
        rows = self._bests.select_related("player", "game").only(*_SHOWN_IN_A_ROW)
        return rows.order_by("score", "ended_at", "game_id")

    def page(self, number: int) -> tuple[list[Standing], Page[Best]]:
        """That page, or the last if there are fewer. Ties go to the earlier game."""
        page = Paginator(self._rows(), PAGE_SIZE).get_page(number)
        return [Standing(rank, best) for rank, best in enumerate(page, page.start_index())], page

    def size(self) -> int:
        """How many players are on it. Each has one row, however many games they play."""
        return self._bests.count()

    def standing_of(self, player_id: int) -> Standing | None:
        best = self._rows().filter(player=player_id).first()
        return self.place(best) if best else None

    def place(self, best: Best) -> Standing:
        # The first filter bounds one range of the index, and the second only breaks ties within it.
        ahead = self._bests.filter(
            Q(score__lte=best.score),
            Q(score__lt=best.score)
            | Q(ended_at__lt=best.ended_at)
            | Q(ended_at=best.ended_at, game__lt=best.game_id),
        )
        return Standing(ahead.count() + 1, best)


_SHOWN_IN_A_ROW = (
    "score",
    "player__username",
    "player__kind",
    "ended_at",
    "game__uuid",
    "game__mode",
    "game__turn",
    "game__time_ms",
    "game__miss_count",
)


def ranks_after(game: Game) -> list[tuple[Leaderboard, Standing]]:
    """The player's places on the open boards that this game was entered for."""
    if not game.is_ranked or game.day is None:
        return []
    occasion = occasion_of(game)
    boards = [Leaderboard.of(game.rules, period, game.day) for period in occasion.periods]
    bests = bests_on(game.day, game.player_id, game.mode)
    return [
        (board, board.place(best))
        for board in boards
        if occasion.board_query(board.period, board.starts_on)
        if (best := bests.get(board.period)) and best.listed
    ]


class ProfileRow(NamedTuple):
    board: Leaderboard
    best: Game
    standing: Standing | None


def profile_rows(player: User) -> list[ProfileRow]:
    bests = personal_bests(player)
    boards = [Leaderboard.of(MODES[key], Period.ALL, days.today()) for key in MODES if key in bests]
    return [ProfileRow(b, bests[b.mode.key], b.standing_of(player.pk)) for b in boards]


def has_held_game(player: User, board: Leaderboard) -> bool:
    """Whether a game that belongs on this board waits for an admin."""
    games = player.games.awaiting_review().filter(mode=board.mode.key, day__gte=board.starts_on)
    if board.period == Period.DAY:
        games = games.filter(day=board.starts_on)
    return games.exists()


def recent_results(player: User, count: int) -> list[Game]:
    """What a profile shows: results that count."""
    return list(player.games.ranked().order_by("-created_at", "-pk")[:count])
