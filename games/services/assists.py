"""Hints and pauses. Either makes a game practice, for good."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.models import Board, Hint
from games.models.game import MILLISECOND

from . import transitions
from .lifecycle import locked_board


def give_hint(player: User, game_id: UUID, seen: int | None, now: datetime) -> Board:
    """Reveal one more card of a set. Naming the hints `seen` so far makes a retry harmless."""
    with locked_board(player, game_id, now) as board:
        game = board.game
        given = game.hints.filter(turn=board.turn).count()
        if game.is_live and given < game.rules.pattern.size and seen in {None, given}:
            game.last_move_ms = game.clock_at(now)
            Hint.objects.create(
                game=game, turn=board.turn, card=board.sets[0][given], at_ms=game.last_move_ms
            )
            transitions.make_practice(game)
            transitions.reset_expiry(game, now)
            game.save()
    return board


def pause(player: User, game_id: UUID, now: datetime) -> Board:
    with locked_board(player, game_id, now) as board:
        game = board.game
        if game.is_live:
            game.paused_at = now
            transitions.make_practice(game)
            transitions.reset_expiry(game, now)
            game.save()
    return board


def resume(player: User, game_id: UUID) -> Board:
    with locked_board(player, game_id, timezone.now()) as board:
        game = board.game
        if game.paused_at:
            now = timezone.now()
            game.paused_ms += max(0, (now - game.paused_at) // MILLISECOND)
            game.paused_at = None
            transitions.reset_expiry(game, now)
            game.save()
    return board
