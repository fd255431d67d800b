"""Leaderboards, ranks and a player's bests, read from the stored bests alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games import days
from games.engine import MODES, Mode
from games.models import Best, Game, Period, RankedBy
from games.models.best import ahead_of
from games.occasions import occasion_of, usual_occasion

from .averages import Attempt
from .moves import placed_bests_on

PAGE_SIZE = 50

# An audience is a filter on `Best`: the players who are compared with each other.
EVERYONE = Q(listed=True)


def personal_bests(player: User) -> dict[str, Game]:
    """The player's best game in each mode."""
    bests = player.bests.filter(period=Period.ALL, ranked_by=RankedBy.SINGLE)
    return {best.mode: best.game for best in bests.select_related("game")}


class Standing(NamedTuple):
    rank: int
    best: Best
    players: int
    """How many are on the board."""

    @property
    def page(self) -> int:
        return (self.rank - 1) // PAGE_SIZE + 1


def rankings_of(mode: Mode) -> tuple[RankedBy, ...]:
    """Results that compare only within a day, such as the Daily's, have no board of averages."""
    return tuple(RankedBy) if Period.ALL in usual_occasion(mode).periods else (RankedBy.SINGLE,)


@dataclass(frozen=True)
class Leaderboard:
    mode: Mode
    period: Period
    starts_on: date
    audience: Q = EVERYONE
    ranked_by: RankedBy = RankedBy.SINGLE

    @classmethod
    def of(cls, mode: Mode, period: Period, day: date, audience: Q = EVERYONE) -> "Leaderboard":
        """The board that holds `day`. If the mode has none for `period`, its first period's."""
        periods = usual_occasion(mode).periods
        period = period if period in periods else periods[0]
        return cls(mode, period, period.start(day), audience)

    def by(self, ranked_by: RankedBy) -> "Leaderboard":
        """The same board, ranked that way if its mode can be."""
        return replace(self, ranked_by=ranked_by) if ranked_by in rankings_of(self.mode) else self

    @property
    def is_current(self) -> bool:
        return self.starts_on == self.period.start(days.today())

    @cached_property
    def _bests(self) -> QuerySet[Best]:
        return Best.objects.filter(
            self.audience,
            mode=self.mode.key,
            period=self.period,
            starts_on=self.starts_on,
            ranked_by=self.ranked_by,
        )

    def _in_order(self) -> QuerySet[Best]:
        return self._bests.order_by(*_BEST_FIRST)

    def page(self, number: int) -> tuple[list[Standing], Page[int]]:
        """That page, or the last if there are fewer. Ties go to the earlier game."""
        page = Paginator(range(self.size), PAGE_SIZE).get_page(number)
        before = (page.number - 1) * PAGE_SIZE
        return self._between(before, before + PAGE_SIZE), page

    def _between(self, start: int, stop: int) -> list[Standing]:
        ranked = enumerate(_rows(self._in_order()[start:stop]), start + 1)
        return [Standing(rank, best, self.size) for rank, best in ranked]

    @cached_property
    def size(self) -> int:
        """How many players are on it. Each has one row, however many games they play."""
        return self._bests.count()

    def standing_of(self, player_id: int) -> Standing | None:
        best = _rows(self._bests.filter(player=player_id)).first()
        if best is None:
            return None
        ahead = self._bests.filter(ahead_of(best.score, best.ended_at, best.game_id))
        return Standing(ahead.count() + 1, best, self.size)

    def around(self, standing: Standing) -> list[Standing]:
        """It, between the places just above and just below, where there are such."""
        rank, best, players = standing
        ahead = ahead_of(best.score, best.ended_at, best.game_id)
        above = _rows(self._in_order().filter(ahead).reverse()[:1])
        below = _rows(
            self._in_order().filter(~ahead, score__gte=best.score).exclude(pk=best.pk)[:1]
        )
        return [
            *(Standing(rank - 1, one, players) for one in above),
            standing,
            *(Standing(rank + 1, one, players) for one in below),
        ]


class GroupLeaderboard(Leaderboard):
    """No index has a group's bests in order, so it reads their order once and keeps it."""

    @cached_property
    def _keys(self) -> dict[int, int]:
        """The key of each player's best, by the player's key, from first place to last."""
        return dict(self._in_order().values_list("player", "pk"))

    @cached_property
    def size(self) -> int:
        return len(self._keys)

    def _between(self, start: int, stop: int) -> list[Standing]:
        keys = list(self._keys.values())[start:stop]
        bests = _shown().in_bulk(keys)
        # A best may have been deleted since the order was read.
        ranked = ((rank, key) for rank, key in enumerate(keys, start + 1) if key in bests)
        return [Standing(rank, bests[key], self.size) for rank, key in ranked]

    def standing_of(self, player_id: int) -> Standing | None:
        if player_id not in self._keys:
            return None
        ahead = list(self._keys).index(player_id)
        return next(iter(self._between(ahead, ahead + 1)), None)

    def around(self, standing: Standing) -> list[Standing]:
        return self._between(max(standing.rank - 2, 0), standing.rank + 1)


def _shown() -> QuerySet[Best]:
    return Best.objects.select_related("player", "game").only(*_SHOWN_IN_A_ROW)


def _rows(bests: QuerySet[Best]) -> QuerySet[Best]:
    """These few, with their players and games, which are read only once the few are known."""
    return _shown().filter(pk__in=bests.values("pk")).order_by(*_BEST_FIRST)


_BEST_FIRST = ("score", "ended_at", "game_id")
_SHOWN_IN_A_ROW = (
    "score",
    "ranked_by",
    "run",
    "player__username",
    "player__kind",
    "ended_at",
    "game__uuid",
    "game__mode",
    "game__occasion",
    "game__status",
    "game__turn",
    "game__time_ms",
    "game__miss_count",
)


class GameOfRun(NamedTuple):
    uuid: UUID
    attempt: Attempt


def games_of_runs(bests: Iterable[Best]) -> dict[int, GameOfRun]:
    """The games behind these averages, by their keys."""
    games = Game.objects.filter(pk__in=[key for best in bests for key in best.run or ()])
    rows = games.values_list("pk", "uuid", *Attempt._fields)
    return {key: GameOfRun(uuid, Attempt(*attempt)) for key, uuid, *attempt in rows}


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
    best: Best
    standing: Standing | None


def profile_rows(player: User) -> list[ProfileRow]:
    """Each all-time best that has a board, in the order of the modes."""
    bests = player.bests.filter(period=Period.ALL).select_related("game")
    stored = {(best.mode, best.ranked_by): best for best in bests}
    boards = [
        Leaderboard.of(mode, Period.ALL, days.today()).by(ranked_by)
        for mode in MODES.values()
        for ranked_by in rankings_of(mode)
        if (mode.key, ranked_by) in stored
    ]
    return [
        ProfileRow(board, stored[board.mode.key, board.ranked_by], board.standing_of(player.pk))
        for board in boards
    ]


def has_held_game(player: User, board: Leaderboard) -> bool:
    """Whether a game that belongs on this board waits for an admin."""
    games = player.games.awaiting_review().filter(mode=board.mode.key, day__gte=board.starts_on)
    if board.period == Period.DAY:
        games = games.filter(day=board.starts_on)
    return games.exists()


def recent_results(player: User, count: int) -> list[Game]:
    """What a profile shows: results that count."""
    return list(player.games.ranked().order_by("-created_at", "-pk")[:count])


def most_played_mode(player: User) -> Mode | None:
    """Of the modes in which the player has a best."""
    modes = player.bests.filter(period=Period.ALL, mode__in=MODES).values("mode")
    games = player.games.attempts().filter(mode__in=modes).values_list("mode")
    most = games.annotate(count=Count("pk")).order_by("-count", "mode")[:1]
    return next((MODES[key] for key, _ in most), None)


def finished_by_day(player: User, since: date) -> dict[date, int]:
    """In every mode, practice included."""
    games = player.games.solved().filter(mode__in=MODES, day__gte=since)
    return {day: count for day, count in games.values_list("day").annotate(Count("pk")) if day}
