"""An ended game, laid out for its player."""

from typing import Any

from django.http import HttpRequest

from accounts.models import User
from games.models import Board
from games.selectors.access import cards_are_secret
from games.selectors.daily import daily_status
from games.selectors.leaderboards import ranks_after
from games.selectors.results import compare, timed_finds
from games.services.lifecycle import settle_overdue
from games.services.transitions import hold_threshold_ms


def result_context(request: HttpRequest, board: Board, player: User) -> dict[str, Any]:
    settle_overdue()
    game = board.game
    finds = timed_finds(game)
    return {
        "game": game,
        "mode": game.rules,
        "finds": finds,
        "slowest_ms": max((find_ms for _, find_ms in finds), default=0) or 1,
        "sets_left": board.sets if game.started_at and not game.is_finished else (),
        "is_secret": cards_are_secret(game, player),
        "comparison": compare(game) if game.is_ranked else None,
        "ranks": ranks_after(game),
        "threshold_ms": hold_threshold_ms(game.rules),
        "daily": daily_status(player, game.rules) if game.daily_date else None,
        "site_url": request.build_absolute_uri("/"),
    }
