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
from games.models.best import ahead_of
from games.occasions import occasion_of, usual_occasion

from .moves import placed_bests_on

PAGE_SIZE = 50

# An audience is a filter on `Best`: the players who are compared with each other.
EVERYONE = Q(listed=True)


def personal_bests(player: User) -> dict[str, Game]:
    """The player's best game in each mode."""
    bests = player.bests.filter(period=Period.ALL).select_related("game")
    return {best.mode: best.game for best in bests}


class Standing(NamedTuple):
    rank: int
    best: Best
    players: int
    """How many are on the board."""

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
        ranked = enumerate(page, page.start_index())
        return [Standing(rank, best, page.paginator.count) for rank, best in ranked], page

    def size(self) -> int:
        """How many players are on it. Each has one row, however many games they play."""
        return self._bests.count()

    def standing_of(self, player_id: int) -> Standing | None:
        best = self._rows().filter(player=player_id).first()
        if best is None:
            return None
        ahead = self._bests.filter(ahead_of(best.score, best.ended_at, best.game_id))
        return Standing(ahead.count() + 1, best, self.size())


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
    bests = placed_bests_on(game.day, game.player_id, game.mode)
    return [
        (board, Standing(rank, best, players))
        for board in boards
        if occasion.board_query(board.period, board.starts_on)
        for best, rank, players in bests
        if best.period == board.period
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
