"""Judging a claim: one transaction, which counts once however often it is sent."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import Max

from accounts.models import User
from config.common.claim_sql import insert, update
from games.engine import AlreadyFound, Cards, NotASet, NotOnBoard
from games.models import Board, Game
from games.selectors.moves import stored_claim

from . import transitions
from .bests import rebuild_bests, record_result
from .errors import LimitReached
from .lifecycle import moving

MISSES_PER_GAME = 500
_CHANGED_BY_A_CLAIM = (
    "turn",
    "miss_count",
    "last_find_ms",
    "last_move_ms",
    "deadline_ms",
    "expires_at",
)


class Outcome(StrEnum):
    FIND = "find"
    MISS = "miss"
    STALE = "stale"
    ALREADY_FOUND = "already-found"
    NOT_LIVE = "not-live"


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    cards: Cards
    before: Board
    """The current board when the claim arrived."""

    after: Board

    @property
    def counts(self) -> bool:
        return self.outcome in {Outcome.FIND, Outcome.MISS}


def submit_claim(
    player: User, game_id: UUID, cards: Cards, claim_id: str, arrived_at: datetime
) -> Verdict:
    """Raises `MalformedClaim` for a repeated card or the wrong number of cards."""
    cards = tuple(sorted(cards))
    with moving(player, game_id, arrived_at) as board:
        game = board.game
        if earlier := stored_claim(game, claim_id):
            was_find, cards = earlier
            return Verdict(Outcome.FIND if was_find else Outcome.MISS, cards, board, board)
        if game.is_live:
            verdict = _judge(board, cards, claim_id, arrived_at)
            if verdict.counts:
                _store(game, arrived_at)
            return verdict
        if game.is_finished and game.deadline_ms and game.ended_at and arrived_at < game.ended_at:
            return _judge_overtaken(board, cards, claim_id, arrived_at)
        return Verdict(Outcome.NOT_LIVE, cards, board, board)


def _judge(board: Board, cards: Cards, claim_id: str, arrived_at: datetime) -> Verdict:
    """Store a find and its new board, or a miss. The game changes only in memory."""
    game = board.game
    at_ms = game.clock_at(arrived_at)
    try:
        table = board.as_table().claim(cards)
    except NotOnBoard:
        return Verdict(Outcome.STALE, cards, board, board)
    except AlreadyFound:
        return Verdict(Outcome.ALREADY_FOUND, cards, board, board)
    except NotASet:
        if game.miss_count >= MISSES_PER_GAME:
            message = f"A game takes {MISSES_PER_GAME} misses at most. Try a hint."
            raise LimitReached(message) from None
        insert(transitions.count_miss(game, cards, claim_id, at_ms))
        transitions.keep_alive(game, arrived_at)
        return Verdict(Outcome.MISS, cards, board, board)

    insert(transitions.count_find(game, cards, claim_id, at_ms))
    after = Board.of(game, table)
    insert(after)
    if table.is_over:
        transitions.finish(game, arrived_at)
    else:
        transitions.keep_alive(game, arrived_at)
    return Verdict(Outcome.FIND, cards, board, after)


def _store(game: Game, now: datetime) -> None:
    # A penalty may have used up the last of a time limit.
    transitions.expire(game, now)
    if game.is_running:
        update(game, *_CHANGED_BY_A_CLAIM)
    else:
        game.save()
        record_result(game)


def _judge_overtaken(board: Board, cards: Cards, claim_id: str, arrived_at: datetime) -> Verdict:
    """The claim beat the time limit, but a later request won the lock and ended the game.

    The game runs again only in memory, since its player may have begun another by now.
    """
    game = board.game
    last_miss_ms = game.misses.aggregate(last=Max("at_ms", default=0))["last"]
    transitions.reopen(game, max(game.last_find_ms, last_miss_ms))
    verdict = _judge(board, cards, claim_id, arrived_at)
    transitions.expire(game, game.expires_at or arrived_at)
    if verdict.counts:
        game.save()
        rebuild_bests(game.player_id)
    return verdict
