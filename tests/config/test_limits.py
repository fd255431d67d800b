"""The limits that docs/hosts/settings.md states, each reached as a visitor would reach it."""

import pytest
from django.test import Client

from games.errors import LimitReached
from tests.accounts.visits import sign_in
from tests.games.views.markup import read
from tests.playing import begin, miss

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("url", "status"), [("/games/new/", 302), ("/accounts/signup/", 200)], ids=["guest", "sign-up"]
)
def test_an_address_may_bring_200_newcomers_in_10_minutes(client, clock, url, status):
    def arrive():
        client.cookies.clear()
        return client.post(url).status_code

    assert {arrive() for _ in range(200)} == {status}
    clock.advance(minutes=9, seconds=59)
    assert arrive() == 429
    clock.advance(seconds=2)
    assert arrive() == status


@pytest.mark.slow
def test_an_address_may_fail_100_sign_ins_in_5_minutes(client, player, clock):
    for number in range(100):
        assert "Too many" not in sign_in(client, f"nobody{number}").text
    clock.advance(minutes=4, seconds=59)
    assert "Too many failed sign-ins" in read(sign_in(client, player.username)).text
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1"), player.username).status_code == 302
    clock.advance(seconds=2)
    assert sign_in(client, player.username).status_code == 302


def test_a_player_may_start_60_games_a_minute(signed_in, clock):
    assert {signed_in.post("/games/new/").status_code for _ in range(60)} == {302}
    assert "60 games a minute" in read(signed_in.post("/games/new/"), 429).text
    clock.advance(seconds=61)
    read(signed_in.post("/games/new/"), 302)


def test_a_game_may_have_500_misses(player):
    game = begin(player)
    for _ in range(500):
        miss(game)
    with pytest.raises(LimitReached, match="500 misses"):
        miss(game)
