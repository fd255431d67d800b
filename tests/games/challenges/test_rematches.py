from functools import partial
from uuid import UUID

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.services import delete_player
from games.challenges import services
from games.challenges.models import Challenge
from games.services.guests import adopt_guest
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, begin_attempt, browser_of, send
from tests.games.challenges.racing import make, page_of
from tests.games.services.support import at_once
from tests.games.views.markup import read


@pytest.fixture(autouse=True)
def bobs_game(bob, challenge, clock):
    return attempt(bob, challenge, clock)


def press(player, challenge):
    return send(browser_of(player), challenge, "rematch").url


def news(player):
    """What Home says about rematches, and where each line leads."""
    box = read(browser_of(player).get("/")).by_id("challenge-news")
    links = box.all("a") if box else []
    return [(link.text, link["href"]) for link in links if "rematch" in link.text]


def test_everyone_who_presses_rematch_meets_on_one_fresh_deal(ada, bob, challenge, bobs_game):
    action = page_of(bobs_game).by_id("next-game")["action"]
    [url] = {browser_of(player).post(action).url for player in (bob, ada, bob)}
    rematch = Challenge.objects.exclude(pk=challenge.pk).get()
    assert (rematch.get_absolute_url(), rematch.mode, rematch.maker) == (url, challenge.mode, bob)
    assert rematch.deck != challenge.deck


@pytest.mark.django_db(transaction=True)
def test_players_who_press_at_once_meet_too(ada, bob, challenge):
    made = at_once([partial(services.rematch, player, challenge) for player in (ada, bob) * 4])
    assert set(made) == {Challenge.objects.exclude(pk=challenge.pk).get()}


def test_home_tells_both_until_they_play_it(ada, bob, challenge):
    url = press(bob, challenge)
    assert news(ada) == [("bob asks you for a rematch", url)]
    assert news(bob) == [("Your rematch is ready to play.", url)]
    begin_attempt(ada, challenge.rematches.get())
    assert (len(news(ada)), len(news(bob))) == (0, 1)


def test_home_stops_asking_after_a_week_but_the_comparison_does_not(ada, bob, challenge, clock):
    url = press(bob, challenge)
    clock.advance(days=7)
    assert news(ada) == []
    comparison = f"{challenge.get_absolute_url()}against/{bob.entries.get().pk}/"
    assert url in browser_of(ada).get(comparison).text


def test_nobody_else_learns_its_link(bob, challenge, player):
    url = press(bob, challenge)
    assert news(player) == []
    for client in (Client(), browser_of(player)):
        assert url not in client.get(challenge.get_absolute_url()).text


@pytest.mark.parametrize("removed_asks_first", [False, True])
def test_a_removed_player_shares_no_rematch(ada, bob, challenge, removed_asks_first):
    services.remove_entry(challenge, bob.entries.get().pk)
    first, second = (bob, ada) if removed_asks_first else (ada, bob)
    url = press(first, challenge)
    assert news(second) == []
    assert press(second, challenge) != url == press(first, challenge)


def test_a_player_whose_own_rematch_is_open_gets_that_one_again(ada, bob, challenge):
    adas, bobs = make(ada), make(bob)
    challenge.rematches.add(adas, bobs)
    assert [services.rematch(player, challenge) for player in (ada, bob)] == [adas, bobs]


def test_a_guests_rematch_survives_signing_up(ada, challenge, player, clock):
    guest = UserFactory(guest=True)
    attempt(guest, challenge, clock, nickname="Cy")
    url = services.rematch(guest, challenge).get_absolute_url()
    assert news(ada) == [("Cy (guest) asks you for a rematch", url)]
    adopt_guest(guest, player)
    assert news(ada) == [(f"{player.username} asks you for a rematch", url)]
    assert press(player, challenge) == press(ada, challenge) == url


@pytest.mark.parametrize(
    "end", [services.close, lambda made: delete_player(made.maker_id)], ids=["closed", "deserted"]
)
def test_a_closed_rematch_makes_way_for_another(ada, bob, challenge, end):
    end(closed := services.rematch(bob, challenge))
    assert news(ada) == []
    assert press(ada, challenge) != closed.get_absolute_url()


@pytest.mark.django_db(transaction=True)
def test_a_rematch_that_was_known_only_by_its_id_is_still_found(ada, challenge, settings):
    settings.SECRET_KEY = "the key of an earlier release"
    cy = UserFactory(pk=9000)
    begin_attempt(cy, challenge)
    make(cy)
    stored = UUID("f72477e5-3794-4c60-8384-92d297bd3d10")
    Challenge.objects.filter(pk=make(cy).pk).update(uuid=stored)
    Challenge.objects.filter(pk=challenge.pk).update(uuid=UUID(int=1))
    MigrationExecutor(connection).migrate([("challenges", "0002_is_by_link")])
    call_command("migrate", verbosity=0)
    challenge.refresh_from_db()
    assert services.rematch(ada, challenge).uuid == services.rematch(cy, challenge).uuid == stored
