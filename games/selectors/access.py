"""Who may see which game."""

from uuid import UUID

from accounts.models import User
from games.models import Game


def find_game(game_id: UUID) -> Game | None:
    return Game.objects.select_related("player").filter(uuid=game_id).first()


def is_shared(game: Game) -> bool:
    """Whether anyone with the link may review the game."""
    return game.is_finished and game.player.is_public


def cards_are_secret(game: Game, viewer: User | None) -> bool:
    """Until its day is over, only a player who finished a Daily sees it, in their own games."""
    if not game.is_todays_daily:
        return False
    if viewer is None or viewer.pk != game.player_id:
        return True
    finished = viewer.games.filter(
        mode=game.mode, daily_date=game.daily_date, status=Game.Status.FINISHED
    )
    return not (game.is_finished or finished.exists())
