from games.challenges.occasion import Challenging
from games.models import Game
from games.models.game import RELAXED


class InRound(Challenging):
    """A challenge's game that nobody but its player can open, since it belongs to a club."""

    key = "round"
    is_shared = False


class InRelaxedRound(InRound):
    key = f"{RELAXED}round"

    def is_at_stake(self, game: Game) -> bool:
        """Hints are free here and make a game quick, so none is held for being too fast."""
        return False
