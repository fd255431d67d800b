"""The rows of a list of games."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from games.models import Game
from games.occasions import occasion_of


class GameRow(NamedTuple):
    game: Game
    label: str
    url: str


def present_games(games: Iterable[Game], view_name: str) -> list[GameRow]:
    return [
        GameRow(game, occasion_of(game).names(game).label, reverse(view_name, args=[game.uuid]))
        for game in games
    ]
