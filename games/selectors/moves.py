"""The two reads behind every claim. They are SQL because building them took a third of its time."""

from uuid import UUID

from django.db import connection

from accounts.models import User
from games.engine import Cards
from games.models import Board, Game
from games.models.fields import read_cards, read_sets

_GAME_AND_BOARD = """
    SELECT g.*, b.id AS board_id, b.cards, b.sets, b.previous, b.extra, b.stock_size
    FROM games_game g JOIN games_board b ON b.game_id = g.id AND b.turn = g.turn
    WHERE g.uuid = %s AND g.player_id = %s
"""
_CLAIM_BY_ID = """
    SELECT 1, cards FROM games_find WHERE game_id = %s AND claim_id = %s
    UNION ALL
    SELECT 0, cards FROM games_miss WHERE game_id = %s AND claim_id = %s
"""


def current_board(player: User, game_id: UUID) -> Board:
    """The board of the player's own game, with its game. Raises `Board.DoesNotExist`."""
    for game in Game.objects.raw(_GAME_AND_BOARD, [game_id.hex, player.pk]):
        row = vars(game)
        return Board(
            pk=row["board_id"],
            game=game,
            turn=game.turn,
            cards=read_cards(row["cards"]),
            sets=read_sets(row["sets"]),
            previous=read_cards(row["previous"]),
            extra=row["extra"],
            stock_size=row["stock_size"],
        )
    raise Board.DoesNotExist


def stored_claim(game: Game, claim_id: str) -> tuple[bool, Cards] | None:
    """Whether the claim with this id was a find, and its cards."""
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM_BY_ID, [game.pk, claim_id] * 2)
        row = cursor.fetchone()
    return (bool(row[0]), read_cards(row[1])) if row else None
