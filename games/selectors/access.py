"""Who may see which game."""

from uuid import UUID

from games.models import Game
from games.occasions import occasion_of


def find_game(game_id: UUID) -> Game | None:
    return Game.objects.select_related("player").filter(uuid=game_id).first()


def is_shared(game: Game) -> bool:
    """Whether anyone with the link may review the game."""
    return game.is_finished and game.player.is_public and not occasion_of(game).private_note
