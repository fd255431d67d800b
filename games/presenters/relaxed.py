"""What a player's own pages show differently for relaxed play."""

from accounts.models import User
from games.engine import Mode
from games.models import Game
from games.occasions import can_be_relaxed, occasion_of
from games.parts import StartButton, play_button

from . import wording


def shown_result(game: Game) -> str:
    """A relaxed game's result is its finds. Its time is stored, but not for its player to see."""
    if game.is_finished and occasion_of(game).is_relaxed:
        return wording.summary(game)
    return wording.result(game)


def usual_button(viewer: User, mode: Mode, label: str = "") -> StartButton:
    """It starts a relaxed game if the viewer plays relaxed, and the mode can be."""
    return play_button(mode, label, relaxed=viewer.plays_relaxed and can_be_relaxed(mode))
