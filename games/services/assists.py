"""Hints and pauses. Either makes a game practice, for good."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.engine import Card
from games.models import Board, Game, Hint
from games.models.game import MILLISECOND
from games.occasions import occasion_of
from games.selectors.play import Hints, hints_on

from . import transitions
from .lifecycle import locked_board


def give_hint(
    player: User,
    game_id: UUID,
    seen: int | None,
    now: datetime,
    *,
    turn: int | None = None,
    look: int | None = None,
) -> Board:
    """Naming the board's `turn`, and what hints have shown of it, makes a retry harmless.

    A hint for an earlier turn is for a search that is over, and changes nothing.
    `seen` counts the hinted cards, and `look` the cards that the board has been narrowed to.
    """
    with locked_board(player, game_id, now) as board:
        game, shown = board.game, hints_on(board)
        is_retry = seen not in {None, len(shown.cards)} or look not in {None, len(shown.look)}
        if is_retry or not game.is_live or turn not in {None, board.turn}:
            return board
        # Whoever counts only the cards could not tell a second press from a retry of the first.
        needs_card = seen is not None and look is None
        if cards := _next_hints(board, shown, needs_card=needs_card):
            game.last_move_ms = game.clock_at(now)
            for card in cards:
                Hint.objects.create(game=game, turn=board.turn, card=card, at_ms=game.last_move_ms)
            _save_as_helped(game, now)
    return board


def _next_hints(board: Board, shown: Hints, *, needs_card: bool) -> tuple[Card | None, ...]:
    """The cards to show, with None for narrowing the board."""
    hint, table = board.game.rules.hint, board.as_table()
    cards = hint.next_cards(table, shown.cards)
    if shown or not hint.narrowing(table):
        return cards
    return (None, *cards) if needs_card else (None,)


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
