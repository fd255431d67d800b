"""Where a new game's player goes first. The game lies face down meanwhile, so it costs nothing."""

from collections.abc import Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.models import Game

Introduction: TypeAlias = Callable[[HttpRequest, Game], str]
"""The address of a page that the player should see before this game, if there is one."""

_INTRODUCTIONS: list[Introduction] = []


def register(introduction: Introduction) -> None:
    """Call it from the feature's `AppConfig.ready`."""
    _INTRODUCTIONS.append(introduction)


def way_into(request: HttpRequest, game: Game) -> HttpResponse:
    """The site's own buttons ask for an example first. A script does not, and gets the game."""
    if request.POST.get("example") == "first":
        for introduction in _INTRODUCTIONS:
            if url := introduction(request, game):
                return redirect(url)
    return redirect(game)
