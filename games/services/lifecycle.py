"""Making, starting and ending games."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import BigIntegerField, CharField, DateTimeField
from django.utils import timezone

from accounts.models import User
from config.common.claim_sql import Given, Prepared, columns, insert, instance, update
from games import days
from games.engine import Cards, Mode, deal, shuffled
from games.models import Board, DailyDeal, Game
from games.selectors.moves import current_board

from . import transitions
from .bests import record_result
from .errors import LimitReached, Refused
from .locks import locked

GAMES_PER_MINUTE = 60

_OVERDUE = Prepared(
    Game.objects.filter(expires_at__lte=Given("now", DateTimeField())).values_list("pk", "player")
)
_OWN = Game.objects.filter(player=Given("player", BigIntegerField()))
_MADE_SINCE = Prepared(_OWN.filter(created_at__gt=Given("at", DateTimeField())).values_list("pk"))
_RUNNING = Prepared(
    _OWN.filter(mode=Given("mode", CharField()), ended_at=None).values_list(*columns(Game))
)


def new_game(player: User, mode: Mode, daily_date: date | None = None) -> Game:
    """Deal a game face down. It replaces the player's running game of the same kind."""
    daily_date = _playable_day(player, mode, daily_date) if mode.is_daily else None
    with locked(player.pk):
        if not User.objects.filter(pk=player.pk).exists():
            raise Refused("You signed in or out in another tab. Go back and start again.")
        now = timezone.now()
        _check_pace(player, now)
        deck, seed = shared_deal(mode, daily_date) if daily_date else _fresh_deal(mode)
        game = Game(
            player=player,
            mode=mode.key,
            daily_date=daily_date,
            deck=deck,
            seed=seed,
            deadline_ms=mode.time_limit_ms,
            created_at=now,
        )
        make_room_for(game, player, now)
        transitions.keep_alive(game, now)
        game.save()
        insert(Board.of(game, deal(deck, mode.key, seed=seed)))
    return game


def _playable_day(player: User, mode: Mode, day: date | None) -> date:
    if player.is_guest:
        raise Refused(f"{mode.name} needs an account.")
    if day and day > days.today():
        raise Refused(f"The {mode.name} for {day} is not out yet.")
    return day or days.today()


def _fresh_deal(mode: Mode) -> tuple[Cards, int]:
    return shuffled(mode.deck, secrets.randbelow), secrets.randbits(63)


def shared_deal(mode: Mode, day: date) -> tuple[Cards, int]:
    """The day's deck and seed. Of two first players, the unique constraint lets one draw it."""
    deck, seed = _fresh_deal(mode)
    stored, _ = DailyDeal.objects.get_or_create(
        mode=mode.key, date=day, defaults={"deck": deck, "seed": seed}
    )
    return stored.deck, stored.seed


def _check_pace(player: User, now: datetime) -> None:
    if not settings.TERCET_RATE_LIMITS:
        return
    recent = _MADE_SINCE.rows(player=player.pk, at=now - timedelta(minutes=1))
    if len(recent) >= GAMES_PER_MINUTE:
        raise LimitReached(f"You can start {GAMES_PER_MINUTE} games a minute. Wait a moment.")


def make_room_for(game: Game, player: User, now: datetime) -> None:
    """End the player's running game that `game` would clash with. The caller holds the lock."""
    for row in _RUNNING.rows(player=player.pk, mode=game.mode):
        rival = instance(Game, row)
        if rival.daily_date == game.daily_date and not settle(rival, now):
            transitions.abandon(rival, now)
            rival.save()


def settle(game: Game, now: datetime) -> bool:
    """End the game if it is overdue, and say whether it was. The caller holds the lock."""
    if not transitions.expire(game, now):
        return False
    game.save()
    record_result(game)
    return True


def settle_overdue() -> None:
    """End every overdue game. Call it before reading results; no background job does."""
    now = timezone.now()
    for pk, player_id in _OVERDUE.rows(now=now):
        with locked(player_id):
            for game in Game.objects.filter(pk=pk, player=player_id):
                settle(game, now)


@contextmanager
def moving(player: User, game_id: UUID, now: datetime) -> Iterator[Board]:
    """Lock and settle the player's own game, and give its current board."""
    with locked(player.pk):
        board = current_board(player, game_id)
        settle(board.game, now)
        yield board


def start_game(player: User, game_id: UUID) -> Board:
    """Turn the cards face up and start the clock, if that has not happened yet."""
    with moving(player, game_id, timezone.now()) as board:
        game = board.game
        if game.is_running and game.started_at is None:
            # Read after the lock is won, since waiting for it is no part of the player's time.
            game.started_at = timezone.now()
            if game.daily_date and not _is_ranked_attempt(game):
                transitions.make_practice(game)
            transitions.keep_alive(game, game.started_at)
            update(game, "started_at", "practice", "expires_at")
    return board


def _is_ranked_attempt(game: Game) -> bool:
    earlier = Game.objects.filter(
        player=game.player_id, mode=game.mode, daily_date=game.daily_date, started_at__isnull=False
    )
    return game.is_todays_daily and not earlier.exists()


def give_up(player: User, game_id: UUID, now: datetime) -> Board:
    with moving(player, game_id, now) as board:
        if board.game.is_running:
            board.game.last_move_ms = board.game.clock_at(now)
            transitions.abandon(board.game, now)
            board.game.save()
    return board
