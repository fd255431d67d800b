"""The sound switch and the settings, as a game's page reaches them."""

import pytest

from accounts.models import User
from games.presenters.preferences import stamp_of
from tests import playing
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def url(client, player):
    client.force_login(player)
    return playing.begin(player).get_absolute_url()


def test_a_guest_switches_sound_and_gets_the_new_stamp(client):
    url = client.post("/games/new/", {"mode": "classic"}).url
    guest = User.objects.get()
    reply = client.post(f"{url}sound/", {"sound": "true", "stamp": stamp_of(guest)})
    guest.refresh_from_db()
    assert guest.sound
    assert reply.json() == {"stamp": stamp_of(guest)}


def test_the_switch_neither_undoes_nor_hides_a_change_from_another_device(client, player, url):
    old = stamp_of(player)
    User.objects.filter(pk=player.pk).update(theme="dark")
    assert client.post(f"{url}sound/", {"sound": "true", "stamp": old}).json() == {"stamp": old}
    player.refresh_from_db()
    assert (player.sound, player.theme) == (True, "dark")


@pytest.mark.parametrize("data", [{}, {"sound": "loud"}])
def test_a_bad_switch_is_refused_by_name(client, url, data):
    reply = client.post(f"{url}sound/", data)
    assert reply.status_code == 400
    assert "sound:" in reply.text


def test_a_stranger_gets_no_switch(client, url):
    client.force_login(UserFactory())
    assert client.post(f"{url}sound/", {"sound": "true"}).status_code == 404
    assert not User.objects.filter(sound=True).exists()


def test_the_page_has_a_split_only_with_the_setting_and_a_best(client, player, clock, url):
    User.objects.filter(pk=player.pk).update(live_split=True)
    assert 'id="split"' not in client.get(url).text
    playing.play(player, clock)
    url = playing.begin(player).get_absolute_url()
    assert 'data-pace="2000 4000 ' in client.get(url).text
    User.objects.filter(pk=player.pk).update(live_split=False)
    assert 'id="split"' not in client.get(url).text
