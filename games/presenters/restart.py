"""The question that a play button asks before it ends a running game."""

from typing import NamedTuple

from django.utils.translation import gettext

from games.models import Game

from .occasions import presenter_of


class RestartQuestion(NamedTuple):
    game: Game
    title: str
    cost: str


def present_restart(game: Game) -> RestartQuestion:
    if game.turn or game.miss_count:
        cost = gettext("A new game ends this one. It stays in your history as not finished.")
    else:
        cost = gettext("A new game ends this one.")
    return RestartQuestion(game, presenter_of(game).title(game), cost)
