"""Hints and pauses. Either makes a game practice, for good."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.models import Board, Game, Hint
from games.models.game import MILLISECOND
from games.occasions import occasion_of

from . import transitions
from .lifecycle import locked_board


def give_hint(
    player: User, game_id: UUID, seen: int | None, now: datetime, *, turn: int | None = None
) -> Board:
    """Naming the hints `seen` so far, and the board's `turn`, makes a retry harmless."""
    with locked_board(player, game_id, now) as board:
        game = board.game
        shown = game.hints.filter(turn=board.turn).count()
        is_current = game.is_live and seen in {None, shown} and board.is_same_board(turn)
        if is_current and (cards := game.rules.hint.next_cards(board.sets[0], shown)):
            game.last_move_ms = game.clock_at(now)
            for card in cards:
                Hint.objects.create(game=game, turn=board.turn, card=card, at_ms=game.last_move_ms)
            _save_as_helped(game, now)
    return board


def pause(player: User, game_id: UUID, now: datetime) -> Board:
    with locked_board(player, game_id, now) as board:
        game = board.game
        if game.is_live:
            game.paused_at = now
            _save_as_helped(game, now)
    return board


def _save_as_helped(game: Game, now: datetime) -> None:
    transitions.make_practice(game)
    transitions.reset_expiry(game, now)
    game.save()
    occasion_of(game).note_help(game)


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
