"""Panels and buttons that features add to a player's own result, whatever the game's occasion."""

from collections.abc import Callable
from typing import TypeAlias

from games.models import Game
from games.parts import Panel

AddOn: TypeAlias = Callable[[Game], Panel | None]

_ADD_ONS: list[AddOn] = []
_BUTTONS: list[AddOn] = []


def register(add_on: AddOn) -> None:
    """Call it from the feature's `AppConfig.ready`."""
    _ADD_ONS.append(add_on)


def register_button(button: AddOn) -> None:
    """Add a button to the quiet row. A game's last reply draws it, so it must read no rows."""
    _BUTTONS.append(button)


def present_buttons(game: Game) -> list[Panel]:
    return [panel for button in _BUTTONS if (panel := button(game))]


def present_add_ons(game: Game) -> list[Panel]:
    return [panel for add_on in _ADD_ONS if (panel := add_on(game))]
