"""Histories of a player who sees some sets less readily, saved as real games."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games.engine import differing_features, get_mode, shuffled
from games.models import Board, Find, Game
from games.services import transitions
from games.services.summaries import summarise


def add_races(player, count, weak=None, *, mode="classic", seed=0, clock=None, likeness=1):
    """Sets in which `weak` differs are seen a third as readily. The last game has just ended.

    Each further feature that differs multiplies a set's rate by `likeness`.
    """
    random, rules = Random(seed), get_mode(mode)
    if clock:
        clock.advance(hours=count)
    games, boards, finds = [], [], []
    for hours in range(count, 0, -1):
        start = timezone.now() - timedelta(hours=hours - 0.5)
        game = Game(player=player, mode=mode, created_at=start, started_at=start)
        game.deck, game.seed = shuffled(rules.deck, random.randrange), random.getrandbits(63)
        table, at_ms = game.first_table(), 0
        while not table.is_over:
            boards.append(Board.of(game, table))
            kinds = map(differing_features, table.sets)
            rates = [likeness ** (len(kind) - 1) / (3 if weak in kind else 1) for kind in kinds]
            cards = random.choices(table.sets, rates)[0]
            at_ms += 300 + round(8000 * random.expovariate(sum(rates)))
            finds.append(transitions.count_find(game, cards, f"race-{game.turn}", at_ms))
            table = table.claim(cards)
        boards.append(Board.of(game, table))
        transitions.finish(game, start + timedelta(milliseconds=at_ms))
        games.append(game)
    for model, rows in ((Game, games), (Board, boards), (Find, finds)):
        model.objects.bulk_create(rows)
    summarise(games)
    return games
