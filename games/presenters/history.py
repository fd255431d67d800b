"""Lists of games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page
from django.urls import reverse
from django.utils.translation import gettext

from games.engine import Mode
from games.models import Game

from . import wording
from .occasions import presenter_of


class GameRow(NamedTuple):
    game: Game
    label: str
    url: str


def present_games(games: Iterable[Game], view_name: str) -> list[GameRow]:
    return [
        GameRow(game, presenter_of(game).label(game), reverse(view_name, args=[game.uuid]))
        for game in games
    ]


@dataclass(frozen=True)
class History:
    page: Page[Game]
    rows: list[GameRow]
    sort: str
    by_result_label: str
    empty_note: str


def present_history(
    page: Page[Game], mode: Mode | None, sort: str, *, drills: bool = False
) -> History:
    if mode:
        label = gettext("Best first")
        empty = gettext("No %(mode)s games yet. Each one that you play is kept here.") % {
            "mode": wording.mode_name(mode)
        }
    elif drills:
        label = gettext("Best first, by drill")
        empty = gettext("No drills yet. Each one that you do is kept here.")
    else:
        label = gettext("Best first, by mode")
        empty = gettext("No games yet. Each one that you play is kept here.")
    return History(page, present_games(page, "game"), sort, label, empty)
