"""Panels that features add to a player's own result and review, whatever the game's occasion."""

from collections.abc import Callable
from typing import TypeAlias

from accounts.models import User
from games.models import Game
from games.occasions import occasion_of
from games.parts import Panel

AddOn: TypeAlias = Callable[[Game], Panel | None]

_ADD_ONS: list[AddOn] = []
_BUTTONS: list[AddOn] = []


def register(add_on: AddOn) -> None:
    """Call it from the feature's `AppConfig.ready`."""
    _ADD_ONS.append(add_on)


def register_button(button: AddOn) -> None:
    """Add a button beside Play again. A game's last reply draws it, so it must read no rows."""
    _BUTTONS.append(button)


def present_buttons(game: Game) -> list[Panel]:
    return [panel for button in _BUTTONS if (panel := button(game))]


def present_add_ons(game: Game, viewer: User | None) -> list[Panel]:
    """The game has ended. Only its player gets any, and only if they can see its cards."""
    is_own = viewer is not None and viewer.pk == game.player_id
    if not is_own or game.started_at is None or occasion_of(game).secret(game, viewer):
        return []
    return [panel for add_on in _ADD_ONS if (panel := add_on(game))]
