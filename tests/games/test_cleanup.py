from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.models import Best, Board, Find, Game
from tests.factories import UserFactory
from tests.games.views.tab import Tab
from tests.playing import play

pytestmark = pytest.mark.usefixtures("db", "clock")


def clean_up():
    output = StringIO()
    call_command("cleanup", stdout=output)
    return output.getvalue()


def test_a_long_gone_guest_goes_with_their_games_and_session(client, clock):
    Tab.started(client, "sprint10").finish(clock)
    clock.advance(days=89)
    assert "Guests removed: 0." in clean_up()
    assert Session.objects.count() == Game.objects.count() == 1

    clock.advance(days=2)
    assert "Guests removed: 1." in clean_up()
    assert [model.objects.count() for model in (User, Session, Game, Board, Find, Best)] == [0] * 6


def test_a_guest_who_came_back_keeps_even_their_old_games(client, clock):
    first = Tab.started(client, "sprint10")
    first.finish(clock)
    clock.advance(days=60)
    Tab(client)
    clock.advance(days=60)
    clean_up()
    assert first.load().by_id("result")["data-finds"] == "10"


def test_a_member_stays_however_long_they_are_away(clock):
    member = UserFactory()
    Client().force_login(member)
    game = play(member, clock, "sprint10")
    clock.advance(days=1000)
    clean_up()
    assert list(member.games.all()) == [game]
    assert not Session.objects.exists()
