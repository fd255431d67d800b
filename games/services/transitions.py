"""A game's changes of state, in memory. Callers hold the lock and save."""

from datetime import datetime, timedelta

from django.conf import settings

from games import days
from games.engine import Cards, Mode
from games.models import Find, Game, Miss
from games.models.game import MILLISECOND
from games.occasions import occasion_of, penalty_ms

IDLE_LIMIT = timedelta(hours=24)
# A player who leaves a game this long after their last move was away, and not searching.
LONGEST_LAST_SEARCH_MS = 600_000
FEWEST_FINDS_TO_HOLD = 5
# The clocks of two machines that serve one game may differ by this much.
CLOCK_SKEW = timedelta(seconds=1)


def hold_threshold_ms(mode: Mode) -> int:
    return round(settings.TERCET_MIN_FIND_MS * mode.pace)


def reset_expiry(game: Game, now: datetime) -> None:
    """Set the moment at which the game ends by itself, if nothing more happens."""
    if game.started_at and not game.paused_at and game.deadline_ms is not None:
        game.expires_at = game.started_at + (game.paused_ms + game.deadline_ms) * MILLISECOND
    else:
        game.expires_at = now + IDLE_LIMIT


def follow_clock_back(game: Game, now: datetime) -> bool:
    """If the server's clock has been set back, run the game's on from its last move, and say so.

    The time since that move is lost, so the result will be held.
    """
    if game.started_at is None or not game.is_live:
        return False
    played = (game.paused_ms + game.last_move_ms) * MILLISECOND
    if now >= game.started_at + played - CLOCK_SKEW:
        return False
    game.started_at, game.clock_went_back = now - played, True
    reset_expiry(game, now)
    return True


def count_find(game: Game, cards: Cards, claim_id: str, at_ms: int) -> Find:
    find = Find(
        game=game,
        claim_id=claim_id,
        turn=game.turn,
        cards=cards,
        at_ms=at_ms,
        find_ms=at_ms - game.last_find_ms,
    )
    if game.fastest_find_ms is None or find.find_ms < game.fastest_find_ms:
        game.fastest_find_ms = find.find_ms
    game.turn += 1
    game.last_find_ms = game.last_move_ms = at_ms
    return find


def count_miss(game: Game, cards: Cards, claim_id: str, at_ms: int) -> Miss:
    game.miss_count += 1
    game.last_move_ms = at_ms
    if game.deadline_ms is not None:
        game.deadline_ms = max(game.deadline_ms - penalty_ms(game), at_ms)
    return Miss(game=game, claim_id=claim_id, turn=game.turn, cards=cards, at_ms=at_ms)


def make_practice(game: Game) -> None:
    if not game.practice:
        game.practice = True
        game.practice_after_claim = bool(game.turn or game.miss_count)


def finish(game: Game, now: datetime) -> None:
    if not occasion_of(game).counts(game, now):
        make_practice(game)
    game.time_ms = game.last_find_ms
    if game.deadline_ms is None:
        game.time_ms += penalty_ms(game, game.miss_count)
    game.score = game.rules.score(game.turn, game.time_ms)
    is_too_fast = (
        game.turn >= FEWEST_FINDS_TO_HOLD
        and game.last_find_ms < game.turn * hold_threshold_ms(game.rules)
    )
    is_doubtful = is_too_fast or game.clock_went_back
    game.held = is_doubtful and occasion_of(game).is_compared(game)
    _end(game, Game.Status.FINISHED, now)


def abandon(game: Game, now: datetime) -> None:
    """Leaving is the game's last move, so the search that it cuts short counts as time played."""
    if (clock_ms := game.clock_at(now)) - game.last_move_ms <= LONGEST_LAST_SEARCH_MS:
        game.last_move_ms = clock_ms
    _end(game, Game.Status.ABANDONED, now)


def expire(game: Game, now: datetime) -> bool:
    """End an overdue game at the moment that it fell due. Says whether it did."""
    if game.expires_at is None or now < game.expires_at:
        return False
    if game.is_live and game.deadline_ms is not None:
        game.last_move_ms = game.deadline_ms
        finish(game, game.expires_at)
    else:
        abandon(game, game.expires_at)
    return True


def reopen(game: Game, last_move_ms: int) -> None:
    """Undo `expire` for a game that ran out of time."""
    game.status, game.expires_at = Game.Status.RUNNING, game.ended_at
    game.last_move_ms = last_move_ms
    game.ended_at = game.day = game.time_ms = game.score = None


def _end(game: Game, status: Game.Status, now: datetime) -> None:
    game.status = status
    game.ended_at, game.day = now, days.day_of(now)
    game.expires_at = game.paused_at = None
