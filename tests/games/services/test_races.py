"""Requests that arrive together, each on its own database connection."""

from collections import Counter
from functools import partial

import pytest
from django.utils import timezone

from games.daily.models import DailyDeal
from games.engine import get_mode
from games.models import Best, Game
from games.services.claims import Outcome, submit_claim
from games.services.lifecycle import new_game, settle_overdue, start_game
from tests.factories import UserFactory
from tests.games.services.support import at_once
from tests.playing import begin, board_of, find, wrong_cards

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def claim_at_once(game, cards, claim_ids):
    send = partial(submit_claim, game.player, game.uuid, cards, arrived_at=timezone.now())
    verdicts = at_once([partial(send, claim_id) for claim_id in claim_ids])
    game.refresh_from_db()
    return Counter(verdict.outcome for verdict in verdicts)


def test_one_find_from_eight_connections_counts_once(player):
    game = begin(player)
    assert claim_at_once(game, board_of(game).sets[0], ["same"] * 8) == {Outcome.FIND: 8}
    assert (game.turn, game.finds.count(), game.boards.count()) == (1, 1, 2)


def test_one_miss_from_eight_connections_costs_once(player):
    game = begin(player)
    assert claim_at_once(game, wrong_cards(board_of(game)), ["same"] * 8) == {Outcome.MISS: 8}
    assert game.miss_count == game.misses.count() == 1


def test_one_set_claimed_in_eight_tabs_is_one_find_and_seven_stale_claims(player):
    game = begin(player)
    outcomes = claim_at_once(game, board_of(game).sets[0], "abcdefgh")
    assert outcomes == {Outcome.FIND: 1, Outcome.STALE: 7}
    assert (game.turn, game.miss_count) == (1, 0)


def test_eight_different_misses_at_once_all_count(player):
    game = begin(player)
    claim_at_once(game, wrong_cards(board_of(game)), "abcdefgh")
    assert game.miss_count == game.misses.count() == 8


def test_the_last_find_from_eight_connections_finishes_the_game_once(player, clock):
    game = begin(player, "sprint10")
    for _ in range(9):
        clock.advance(seconds=2)
        find(game)
    claim_at_once(game, board_of(game).sets[0], ["last"] * 8)
    assert (game.is_finished, game.finds.count(), game.bests.count()) == (True, 10, 3)


def test_eight_new_games_at_once_leave_one_running(player):
    at_once([partial(new_game, player, get_mode("classic"))] * 8)
    assert Counter(Game.objects.values_list("status", flat=True)) == {"running": 1, "abandoned": 7}


def test_first_players_who_arrive_together_get_the_same_daily():
    players = UserFactory.create_batch(8)
    games = at_once([partial(new_game, player, get_mode("daily")) for player in players])
    assert len({board_of(game).cards for game in games}) == 1
    assert {game.deck for game in games} == {DailyDeal.objects.get().deck}


def test_a_daily_started_in_eight_tabs_stays_ranked(player):
    game = new_game(player, get_mode("daily"))
    at_once([partial(start_game, player, game.uuid)] * 8)
    game.refresh_from_db()
    assert game.is_live
    assert not game.practice


def test_eight_readers_settle_an_overdue_blitz_once(player, clock):
    game = begin(player, "blitz")
    clock.advance(seconds=5)
    find(game)
    clock.advance(minutes=5)
    at_once([settle_overdue] * 8)
    assert list(Best.objects.values_list("game", flat=True)) == [game.pk] * 3
