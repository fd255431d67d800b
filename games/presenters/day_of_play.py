"""Beside a result: the day's games in its mode, and the averages."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games import days
from games.engine import MODES
from games.models import Game
from games.selectors.results import day_of_play

from . import dates, wording
from .figures import Figure, present_averages
from .relaxed import shown_result

LATEST_GAMES = 12


class Tile(NamedTuple):
    game: Game
    is_current: bool
    is_best: bool
    """Whether it is the best of two or more ranked games on the list."""

    @property
    def result(self) -> str:
        return shown_result(self.game) if self.game.is_finished else gettext("Stopped")

    @property
    def remark(self) -> str:
        game = self.game
        if game.void:
            return gettext("Void")
        if game.held:
            return gettext("Held")
        return gettext("Day's best") if self.is_best else wording.practice_tag(game)


class DayPanel(NamedTuple):
    heading: str
    total: str
    averages: list[Figure]
    latest: list[Tile]
    earlier: list[Tile]
    history_url: str
    """Where the rest are, if the day had more games than are listed."""


def present_day(game: Game) -> DayPanel | None:
    day = days.day_of(game.ended_at or game.created_at)
    games, has_more, averages = day_of_play(game, day)
    if not games:
        return None
    ranked = [one for one in reversed(games) if one.is_ranked]
    best = min(ranked, key=lambda one: one.score or 0) if len(ranked) > 1 and not has_more else None
    tiles = [Tile(one, is_current=one == game, is_best=one == best) for one in games]
    if has_more:
        count = ngettext("Over %(count)s game", "Over %(count)s games", len(games))
    else:
        count = ngettext("%(count)s game", "%(count)s games", len(games))
    history_query = {"mode": game.mode} if game.mode in MODES else {}
    return DayPanel(
        heading=gettext("Today") if day == days.today() else dates.day(day),
        total=count % {"count": len(games)},
        averages=present_averages(averages, game.rules),
        latest=tiles[:LATEST_GAMES],
        earlier=tiles[LATEST_GAMES:],
        history_url=reverse("history", query=history_query) if has_more else "",
    )
