from functools import partial

import pytest

from games.challenges import services
from games.challenges.models import Challenge
from games.errors import Refused
from games.services.lifecycle import start_game
from tests.factories import UserFactory
from tests.games.services.support import at_once
from tests.playing import play

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]


def test_one_game_sent_from_eight_tabs_makes_one_challenge(ada, clock):
    game = play(ada, clock, "sprint10")
    made = at_once([partial(services.challenge_from_game, ada, game.uuid)] * 8)
    assert set(made) == {Challenge.objects.get()}


def test_one_link_played_in_eight_tabs_is_one_first_attempt(bob, challenge):
    def press():
        return start_game(bob, services.start_attempt(bob, challenge).uuid).game

    assert set(at_once([press] * 8)) == {bob.games.get()} == {bob.entries.get().game}


def test_a_tables_last_place_goes_to_one_player(challenge, monkeypatch):
    monkeypatch.setattr(services, "TABLE_SIZE", 2)

    def join(player):
        try:
            services.start_attempt(player, challenge)
        except Refused:
            return player.games.count()
        return "joined"

    outcomes = at_once([partial(join, one) for one in UserFactory.create_batch(8)])
    assert (outcomes.count("joined"), outcomes.count(0)) == (1, 7)
