"""Plays games through the services, as the views do. `clock` is the fixture of that name."""

from itertools import combinations
from random import Random
from uuid import uuid4

from django.utils import timezone

from games.engine import get_mode, shuffled
from games.occasions import Deal
from games.selectors.moves import current_board
from games.services.claims import submit_claim
from games.services.lifecycle import give_up, new_game, settle_overdue, start_game

# conftest.py seeds it before each test, so that a failure can be repeated.
chance = Random()


def deal_game(player, mode="classic", date=None, top=()):
    """A game face down, with the cards of `top` first in its deck. A Daily has its day's deal."""
    rules = get_mode(mode)
    rest = [card for card in shuffled(rules.deck, chance.randrange) if card not in top]
    deal = None if mode == "daily" else Deal((*top, *rest), chance.getrandbits(63))
    return new_game(player, rules, date, deal=deal)


def begin(player, mode="classic", date=None, top=()):
    game = deal_game(player, mode, date, top)
    start_game(player, game.uuid)
    game.refresh_from_db()
    return game


def board_of(game):
    return current_board(game.player, game.uuid)


def claim(game, cards, claim_id=None):
    verdict = submit_claim(game.player, game.uuid, cards, claim_id or uuid4().hex, timezone.now())
    game.refresh_from_db()
    return verdict


def find(game):
    return claim(game, board_of(game).sets[0])


def wrong_cards(board):
    pattern = board.game.rules.pattern
    picks = combinations(board.cards, pattern.size)
    return next(cards for cards in picks if pattern.faults(board.previous, cards))


def miss(game):
    return claim(game, wrong_cards(board_of(game)))


def finish(game, clock, find_ms=2000):
    """Find a set every `find_ms` until the game ends."""
    while game.is_running:
        clock.advance(ms=find_ms)
        settle_overdue()
        game.refresh_from_db()
        if game.is_running:
            find(game)
    return game


def play(player, clock, mode="classic", find_ms=2000):
    return finish(begin(player, mode), clock, find_ms)


def abandon(game):
    give_up(game.player, game.uuid, timezone.now())
    game.refresh_from_db()
    return game
