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


class Shortcut(NamedTuple):
    """The offer's button beside Play again, where a phone shows it without scrolling."""

    game: Game
    leads_to_offer: bool
    """A guest is first asked for a nickname, and a private player is told what others will see."""

    template: str = "challenges/_shortcut.html"


def present_shortcut(game: Game) -> Shortcut | None:
    if not can_be_source(game):
        return None
    return Shortcut(game, leads_to_offer=game.player.is_guest or game.player.is_private)
