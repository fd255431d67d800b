"""The question that a play button asks before it ends a running game."""

from typing import NamedTuple

from django.utils.translation import gettext, gettext_lazy

from games.models import Game

from .occasions import Panel, presenter_of

RESTART_LABEL = gettext_lazy("End it and start again")


class RestartQuestion(NamedTuple):
    game: Game
    title: str
    cost: str
    button: Panel


def present_restart(game: Game, button: Panel) -> RestartQuestion:
    """The button sends again the request that led to the question."""
    if game.turn or game.miss_count:
        cost = gettext("A new game ends this one. It stays in your history as not finished.")
    else:
        cost = gettext("A new game ends this one.")
    return RestartQuestion(game, presenter_of(game).title(game), cost, button)
