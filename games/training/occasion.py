from games.engine import DRILLS, Mode
from games.models import Game
from games.occasions import Occasion


class Drilling(Occasion):
    """Its deal is always handed in, since it is built for the player."""

    key = "drill"
    is_shared = False

    def is_usual_for(self, mode: Mode) -> bool:
        return mode.key in DRILLS

    def counts_from_start(self, game: Game) -> bool:
        return False

    def faults(self, game: Game) -> list[str]:
        return (
            ["it is a drill, but is not practice"] if game.started_at and not game.practice else []
        )
