"""Leaderboards and ranks, read from the stored bests alone."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import (
    BigIntegerField,
    CharField,
    Count,
    DateField,
    DateTimeField,
    Q,
    QuerySet,
)

from accounts.models import User
from config.common.claim_sql import Given, Prepared
from games import days
from games.engine import MODES, Mode
from games.models import Best, Game, Period

from .bests import bests_on, personal_bests

PAGE_SIZE = 50

_SCORE, _ENDED_AT = Given("score", BigIntegerField()), Given("ended_at", DateTimeField())
# The first filter bounds one range of the index; the second only breaks ties within it.
_AHEAD = Prepared(
    Best.objects.filter(
        mode=Given("mode", CharField()),
        period=Given("period", CharField()),
        starts_on=Given("starts_on", DateField()),
        listed=True,
        score__lte=_SCORE,
    )
    .filter(
        Q(score__lt=_SCORE)
        | Q(ended_at__lt=_ENDED_AT)
        | Q(ended_at=_ENDED_AT, game__lt=Given("game", BigIntegerField()))
    )
    .values("mode")
    .annotate(count=Count("*"))
    .values_list("count")
)


class Standing(NamedTuple):
    rank: int
    best: Best


@dataclass(frozen=True)
class Leaderboard:
    mode: Mode
    period: Period
    starts_on: date

    @classmethod
    def of(cls, mode: Mode, period: Period, day: date) -> "Leaderboard":
        """The board that holds `day`. A Daily's times compare only within its date."""
        period = Period.DAY if mode.is_daily else period
        return cls(mode, period, period.start(day))

    @property
    def label(self) -> str:
        if self.starts_on == self.period.start(days.today()):
            return str(self.period.label)
        prefix = "Week of " if self.period == Period.WEEK else ""
        return f"{prefix}{self.starts_on.day} {self.starts_on:%B %Y}"

    @property
    def query(self) -> str:
        choice = f"date={self.starts_on}" if self.mode.is_daily else f"period={self.period}"
        return f"mode={self.mode.key}&{choice}"

    def _rows(self) -> QuerySet[Best]:
        bests = Best.objects.filter(
            mode=self.mode.key, period=self.period, starts_on=self.starts_on, listed=True
        )
        rows = bests.select_related("player", "game").only(*_SHOWN_IN_A_ROW)
        return rows.order_by("score", "ended_at", "game_id")

    def page(self, number: int) -> tuple[list[Standing], bool]:
        """One page, and whether another follows. Ties go to the earlier game."""
        skipped = (number - 1) * PAGE_SIZE
        rows = list(self._rows()[skipped : skipped + PAGE_SIZE + 1])
        standings = [Standing(rank, best) for rank, best in enumerate(rows, skipped + 1)]
        return standings[:PAGE_SIZE], len(rows) > PAGE_SIZE

    def standing_of(self, player_id: int) -> Standing | None:
        best = self._rows().filter(player=player_id).first()
        return self.place(best) if best else None

    def place(self, best: Best) -> Standing:
        counts = _AHEAD.rows(
            mode=self.mode.key,
            period=self.period.value,
            starts_on=self.starts_on,
            score=best.score,
            ended_at=best.ended_at,
            game=best.game_id,
        )
        return Standing(sum(count for (count,) in counts) + 1, best)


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
    """The player's places on the current boards that this game was entered for."""
    if not game.is_ranked or game.day is None:
        return []
    periods = [Period.DAY] if game.rules.is_daily else list(Period)
    boards = [Leaderboard.of(game.rules, period, game.day) for period in periods]
    bests = bests_on(game.day, game.player_id, game.mode)
    today = days.today()
    return [
        (board, board.place(best))
        for board in boards
        if board.mode.is_daily or board.starts_on == board.period.start(today)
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
