"""What a chat's crawler gets for a link: it has no cookies, and sends GET or HEAD."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from config.environment import site
from games.models import Game
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.pictures import size_of
from tests.playing import play

KINDS = ["challenge", "puzzle", "profile"]


@pytest.fixture
def links(signed_in, player, clock):
    game = play(player, clock, "junior")
    return {
        "challenge": signed_in.post(f"{game.get_absolute_url()}challenge/").url,
        "puzzle": "/daily/",
        "profile": player.get_absolute_url(),
    }


def tags(response, status=200):
    found = read(response, status).all("meta", having="property")
    return {tag["property"]: tag["content"] for tag in found}


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_has_a_title_a_description_and_a_picture(links, kind):
    response = Client().get(links[kind])
    preview = tags(response)
    assert preview["og:title"]
    assert preview["og:description"]
    assert preview["og:url"] == f"http://testserver{links[kind]}"
    assert preview["og:image"] == f"http://testserver/static/games/previews/{kind}.png"
    assert size_of(preview["og:image"]) == "1200x630"
    named = {tag["name"]: tag for tag in read(response).all("meta", having="name")}
    assert named["twitter:card"]["content"] == "summary_large_image"
    assert named["description"]["content"] == preview["og:description"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_fetching_a_link_writes_nothing(links, kind, method):
    with CaptureQueriesContext(connection) as queries:
        assert Client().generic(method, links[kind]).status_code == 200
    assert [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))] == []
    assert (User.objects.count(), Game.objects.count()) == (1, 1)


def test_addresses_start_with_the_sites_own(client, player, settings, monkeypatch):
    monkeypatch.setenv("TERCET_SITE_URL", "https://tercet.example.org")
    settings.TERCET_SITE = site("TERCET_SITE_URL")
    preview = tags(client.get(player.get_absolute_url()))
    assert preview["og:title"] == f"{player.username} on Tercet"
    assert preview["og:url"] == f"https://tercet.example.org/players/{player.username}/"
    assert preview["og:image"].startswith("https://tercet.example.org/static/")


@pytest.mark.parametrize("hidden", [{"is_private": True}, {"is_active": False}])
def test_a_private_or_banned_profile_reads_as_one_that_does_not_exist(client, db, hidden):
    before = client.get("/players/ada/")
    UserFactory(username="Ada", **hidden)
    after = client.get("/players/ada/")
    assert tags(after, 404) == {}
    assert after.content == before.content


def test_a_banned_makers_name_is_not_in_a_challenges_preview(links, player):
    User.objects.filter(pk=player.pk).update(is_active=False)
    assert player.username not in Client().get(links["challenge"]).text


@pytest.mark.parametrize("kind", KINDS)
def test_links_on_the_server_s_own_screen_lead_across_the_network(
    links, kind, signed_in, served_to_the_network
):
    response = signed_in.get(links[kind], headers={"Host": "localhost:8000"}, SERVER_PORT=8000)
    assert tags(response)["og:url"] == f"http://192.168.1.20:8000{links[kind]}"
    assert "localhost" not in response.text
