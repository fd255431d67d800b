"""Plays drills through the services. `clock` is the fixture of that name."""

from django.utils import timezone

from games.engine import DRILLS
from games.services.assists import give_hint
from games.services.lifecycle import start_game
from games.training.services.drills import deal_drill, plan_drill
from tests.playing import begin, chance, find


def begin_drill(player, drill="feature", feature=None):
    mode = DRILLS[drill]
    game = deal_drill(plan_drill(player, mode, feature, chance), mode)
    start_game(player, game.uuid)
    game.refresh_from_db()
    return game


def show_me(game):
    give_hint(game.player, game.uuid, None, timezone.now())


def play_with_slow_boards(player, clock, slow_turns=(3,), mode="sprint10"):
    """A game of 4 s finds, but for a few of 20 s."""
    game = begin(player, mode)
    while game.is_running:
        clock.advance(seconds=20 if game.turn in slow_turns else 4)
        find(game)
    return game
