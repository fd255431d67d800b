"""Judging a claim: one transaction, which counts once however often it is sent."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import Max
from django.utils.translation import ngettext

from accounts.models import User
from config.common.claim_sql import insert, update_changes, values_of
from games.engine import AlreadyFound, Cards, NotASet, NotOnBoard
from games.errors import LimitReached
from games.models import Board
from games.selectors.moves import stored_claim

from . import transitions
from .bests import record_result, refresh_bests
from .lifecycle import locked_board
from .summaries import summarise

MISSES_PER_GAME = 500


class Outcome(StrEnum):
    FIND = "find"
    MISS = "miss"
    LOOK = "look"
    """The cards are no claim, in a mode that counts no misses."""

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
    player: User,
    game_id: UUID,
    cards: Cards,
    claim_id: str,
    arrived_at: datetime,
    *,
    turn: int | None = None,
) -> Verdict:
    """Raises `MalformedClaim` for a repeated card or the wrong number of cards.

    A claim that names its board's `turn` counts on no board that has replaced that one whole.
    """
    with locked_board(player, game_id, arrived_at) as board:
        game = board.game
        cards = tuple(sorted(board.given + cards if len(cards) == 1 else cards))
        is_late = not board.is_same_board(turn)
        if earlier := stored_claim(game, claim_id):
            was_find, cards = earlier
            if was_find or not is_late:
                return Verdict(Outcome.FIND if was_find else Outcome.MISS, cards, board, board)
        if is_late and game.is_running:
            return Verdict(Outcome.STALE, cards, board, board)
        if game.is_live:
            return _judge_live(board, cards, claim_id, arrived_at)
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
        if not game.rules.counts_misses:
            return Verdict(Outcome.LOOK, cards, board, board)
        if game.miss_count >= MISSES_PER_GAME:
            message = ngettext(
                "A game takes %(count)s miss at most. Try a hint.",
                "A game takes %(count)s misses at most. Try a hint.",
                MISSES_PER_GAME,
            )
            raise LimitReached(message % {"count": MISSES_PER_GAME}) from None
        insert(transitions.count_miss(game, cards, claim_id, at_ms))
        transitions.reset_expiry(game, arrived_at)
        return Verdict(Outcome.MISS, cards, board, board)

    insert(transitions.count_find(game, cards, claim_id, at_ms))
    after = Board.of(game, table)
    insert(after)
    if table.is_over:
        transitions.finish(game, arrived_at)
    else:
        transitions.reset_expiry(game, arrived_at)
    return Verdict(Outcome.FIND, cards, board, after)


def _judge_live(board: Board, cards: Cards, claim_id: str, arrived_at: datetime) -> Verdict:
    game = board.game
    stored = values_of(game)
    verdict = _judge(board, cards, claim_id, arrived_at)
    if verdict.counts:
        # A penalty may have used up the last of a time limit.
        transitions.expire(game, arrived_at)
        update_changes(game, stored)
        summarise([game])
        record_result(game)
    return verdict


def _judge_overtaken(board: Board, cards: Cards, claim_id: str, arrived_at: datetime) -> Verdict:
    """The claim beat the time limit, but a later request won the lock and ended the game.

    The game runs again only in memory, since its player may have begun another by now.
    """
    game = board.game
    # A miss shortens the game, which can move its end to the day before.
    ended = copy(game)
    last_miss_ms = game.misses.aggregate(last=Max("at_ms", default=0))["last"]
    transitions.reopen(game, max(game.last_find_ms, last_miss_ms))
    verdict = _judge(board, cards, claim_id, arrived_at)
    transitions.expire(game, game.expires_at or arrived_at)
    if verdict.counts:
        game.save()
        summarise([game])
        refresh_bests(game.player_id, [game, ended])
    return verdict
