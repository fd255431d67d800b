"""The two reads behind every claim."""

from uuid import UUID

from django.db.models import BigIntegerField, CharField, F, UUIDField, Value

from accounts.models import User
from config.common.claim_sql import Given, Prepared, columns, with_parent
from games.engine import Cards
from games.models import Board, Find, Game, Miss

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
