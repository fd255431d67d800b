"""The panel on a finished free game that turns it into a challenge."""

from typing import NamedTuple

from games.challenges.services import can_be_source
from games.models import Game

from .joining import Joining, present_joining


class Offer(NamedTuple):
    game: Game
    joining: Joining
    template: str = "challenges/_offer.html"


def present_offer(game: Game) -> Offer | None:
    return Offer(game, present_joining(game.player)) if can_be_source(game) else None
