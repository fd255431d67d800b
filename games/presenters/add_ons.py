"""Panels and buttons that features add to a player's own result, and to a page about a player."""

from collections.abc import Callable
from typing import TypeAlias

from accounts.models import User
from games.models import Game
from games.parts import Panel

AddOn: TypeAlias = Callable[[Game], Panel | None]

_ADD_ONS: list[AddOn] = []
_BUTTONS: list[AddOn] = []
_REPORTS: list[Callable[[User], Panel]] = []


def register(add_on: AddOn) -> None:
    """Call it from the feature's `AppConfig.ready`."""
    _ADD_ONS.append(add_on)


def register_button(button: AddOn) -> None:
    """Add a button to the quiet row. A game's last reply draws it, so it must read no rows."""
    _BUTTONS.append(button)


def register_report(report: Callable[[User], Panel]) -> None:
    """Add a panel about a player, for someone who looks after them and may see all their games."""
    _REPORTS.append(report)


def present_reports(player: User) -> list[Panel]:
    return [report(player) for report in _REPORTS]


def present_buttons(game: Game) -> list[Panel]:
    return [panel for button in _BUTTONS if (panel := button(game))]


def present_add_ons(game: Game) -> list[Panel]:
    return [panel for add_on in _ADD_ONS if (panel := add_on(game))]
