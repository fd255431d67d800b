"""A ban that comes in the middle of a game."""

import pytest
from django.conf import settings
from django.test import Client

from tests.factories import UserFactory
from tests.games.views.tab import Tab

pytestmark = pytest.mark.usefixtures("db", "clock")


def banned_in_play(client):
    tab = Tab.started(client)
    player = tab.game.player
    player.is_active = False
    player.save()
    return tab


@pytest.mark.parametrize("who", ["client", "signed_in"])
def test_the_next_move_and_a_reload_both_tell_of_the_ban(request, who):
    client = request.getfixturevalue(who)
    tab = banned_in_play(client)
    for path in (tab.post("pause")["HX-Redirect"], tab.url, f"{tab.url}review/"):
        page = client.get(path, follow=True).text
        assert "This account is banned" in page
        assert "private" not in page


def test_a_guest_who_has_only_their_cookie_is_told(client):
    tab = banned_in_play(client)
    del client.cookies[settings.SESSION_COOKIE_NAME]
    assert "This account is banned" in client.get(tab.url, follow=True).text


def test_nobody_else_learns_of_it(signed_in):
    tab, member = banned_in_play(signed_in), Client()
    member.force_login(UserFactory())
    for stranger in (Client(), member):
        assert "banned" not in stranger.get(tab.url, follow=True).text
