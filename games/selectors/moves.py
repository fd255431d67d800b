"""The reads that a player waits for in a move. A game's last move also ranks its result."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import (
    BigIntegerField,
    Case,
    CharField,
    Count,
    DateField,
    DateTimeField,
    F,
    OuterRef,
    Q,
    Subquery,
    UUIDField,
    Value,
    When,
)

from accounts.models import User
from config.common.claim_sql import Given, Prepared, columns, instance, with_parent
from games.engine import Cards
from games.models import Best, Board, Find, Game, Miss, Period, RankedBy
from games.models.best import GAMES_IN_A_RUN, ahead_of

from .runs import RUN_COLUMNS

RECENT_GAMES = 10

_BOARD_AND_GAME = Prepared(
    Board.objects.filter(
        game__uuid=Given("game", UUIDField()),
        game__player=Given("player", BigIntegerField()),
        turn=F("game__turn"),
    ).values_list(*columns(Board), *columns(Game, through="game"))
)

_THIS_CLAIM = {"game": Given("game", BigIntegerField()), "claim_id": Given("id", CharField())}
_CLAIM = Prepared(
    Find.objects.filter(**_THIS_CLAIM)
    .values_list(Value(True), "cards")
    .union(Miss.objects.filter(**_THIS_CLAIM).values_list(Value(False), "cards"), all=True)
)

_OVERDUE = Prepared(
    Game.objects.filter(expires_at__lte=Given("now", DateTimeField())).values_list("pk", "player")
)

_FINDS = Prepared(
    Find.objects.filter(game=Given("game", BigIntegerField()))
    .order_by("turn")
    .values_list("cards", "at_ms", "find_ms")
)

_RANKED = Game.objects.ranked().filter(
    player=Given("player", BigIntegerField()), mode=Given("mode", CharField())
)
_ENDED = Given("ended", DateTimeField())
# With `exclude` the database walks the index of scores, and stops at the first that fits.
# Given a range of dates, it would read and sort the whole history.
_BEST_BEFORE = Prepared(
    _RANKED.exclude(ended_at__gte=_ENDED)
    .filter(score__isnull=False)
    .order_by("score", "ended_at", "pk")
    .values_list(*columns(Game))[:1]
)
_RESULTS_BEFORE = Prepared(
    _RANKED.filter(ended_at__lt=_ENDED)
    .order_by("-ended_at")
    .values_list("turn", "time_ms")[:RECENT_GAMES]
)
_LATEST_RUN = Prepared(
    Game.objects.attempts()
    .filter(player=Given("player", BigIntegerField()), mode=Given("mode", CharField()))
    .order_by("-ended_at", "-pk")
    .values_list(*RUN_COLUMNS)[:GAMES_IN_A_RUN]
)


def _count_on_its_board(condition: Q) -> Case:
    """It is NULL where there are none, and for a best that is not listed."""
    board = {name: OuterRef(name) for name in ("mode", "period", "starts_on", "ranked_by")}
    bests = Best.objects.filter(condition, listed=True, **board)
    count = bests.values("mode").annotate(count=Count("*")).values("count")
    return Case(When(listed=True, then=Subquery(count)))


_DAY, _WEEK, _ALL = (Given(name, DateField()) for name in ("day", "week", "all"))
_BESTS_OF_A_DAY = Best.objects.filter(
    Q(period=Period.DAY, starts_on=_DAY)
    | Q(period=Period.WEEK, starts_on=_WEEK)
    | Q(period=Period.ALL, starts_on=_ALL),
    # Without these two lists, SQLite reads all of the player's bests.
    period__in=Period.values,
    starts_on__in=[_DAY, _WEEK, _ALL],
    player=Given("player", BigIntegerField()),
    mode=Given("mode", CharField()),
)
_BESTS = Prepared(_BESTS_OF_A_DAY.values_list(*columns(Best)))
_PLACED_BESTS = Prepared(
    _BESTS_OF_A_DAY.filter(ranked_by=RankedBy.SINGLE).values_list(
        *columns(Best),
        *columns(Game, through="game"),
        _count_on_its_board(ahead_of(OuterRef("score"), OuterRef("ended_at"), OuterRef("game"))),
        _count_on_its_board(Q()),
    )
)


def current_board(player: User, game_id: UUID) -> Board:
    """The board of the player's own game, with its game. Raises `Board.DoesNotExist`."""
    for row in _BOARD_AND_GAME.rows(game=game_id, player=player.pk):
        return with_parent(Board, "game", row)
    raise Board.DoesNotExist


def stored_claim(game: Game, claim_id: str) -> tuple[bool, Cards] | None:
    """Whether the claim with this id was a find, and its cards."""
    for was_find, cards in _CLAIM.rows(game=game.pk, id=claim_id):
        return was_find, cards
    return None


def overdue_games(now: datetime) -> list[tuple[int, int]]:
    """The key of each running game whose time is up, and of its player."""
    return [(pk, player_id) for pk, player_id in _OVERDUE.rows(now=now)]


class StoredFind(NamedTuple):
    cards: Cards
    at_ms: int
    find_ms: int


def finds_of(game: Game) -> list[StoredFind]:
    """One for each turn, in order."""
    return [StoredFind(*row) for row in _FINDS.rows(game=game.pk)]


def best_before(game: Game) -> Game | None:
    """The player's best in this mode at the moment that the game ended."""
    rows = _BEST_BEFORE.rows(player=game.player_id, mode=game.mode, ended=game.ended_at)
    return instance(Game, rows[0]) if rows else None


def results_before(game: Game) -> list[tuple[int, int]]:
    """The finds and the time of the player's latest ranked games in this mode before it."""
    rows = _RESULTS_BEFORE.rows(player=game.player_id, mode=game.mode, ended=game.ended_at)
    return [(finds, time_ms) for finds, time_ms in rows]


def latest_run(player_id: int, mode: str) -> list[Sequence[Any]]:
    """The `RUN_COLUMNS` of the player's last five attempts, newest first."""
    return _LATEST_RUN.rows(player=player_id, mode=mode)


def _starts(day: date) -> dict[str, date]:
    return {period.value: period.start(day) for period in Period}


def bests_on(day: date, player_id: int, mode: str) -> dict[tuple[str, str], Best]:
    """By what they rank and by period, for the periods that hold `day`."""
    rows = _BESTS.rows(player=player_id, mode=mode, **_starts(day))
    return {(best.ranked_by, best.period): best for best in (instance(Best, row) for row in rows)}


def placed_bests_on(day: date, player_id: int, mode: str) -> list[tuple[Best, int, int]]:
    """The listed single ones, with their games. Each has its rank and its board's size."""
    rows = _PLACED_BESTS.rows(player=player_id, mode=mode, **_starts(day))
    return [
        (with_parent(Best, "game", row), (ahead or 0) + 1, size)
        for *row, ahead, size in rows
        if size
    ]
