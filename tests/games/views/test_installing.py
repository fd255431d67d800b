"""The manifest and its icons, which let a phone install the site."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.games.views.markup import read
from tests.pictures import size_of

pytestmark = pytest.mark.django_db


def links(response):
    return {link["rel"]: link["href"] for link in read(response).all("link")}


@pytest.fixture
def manifest(client):
    response = client.get(links(client.get("/"))["manifest"])
    assert response.request["PATH_INFO"] == "/manifest.webmanifest"
    assert response["Content-Type"] == "application/manifest+json"
    assert not response.cookies
    return response.json()


def test_each_icon_is_the_size_that_it_says(client, manifest):
    icons = manifest["icons"]
    assert [(icon["purpose"], size_of(icon["src"]), icon["sizes"]) for icon in icons] == [
        ("any", "192x192", "192x192"),
        ("any", "512x512", "512x512"),
        ("maskable", "512x512", "512x512"),
    ]
    assert size_of(links(client.get("/"))["apple-touch-icon"]) == "180x180"


def test_the_shortcut_opens_the_daily(client, manifest):
    [shortcut] = manifest["shortcuts"]
    assert read(client.get(shortcut["url"])).by_id("daily")["data-date"]


def test_a_game_in_play_loads_neither(client):
    game = client.post("/games/new/", {"mode": "classic"}, follow=True)
    assert set(links(game)) == {"icon", "stylesheet"}


@pytest.mark.parametrize("theme", ["system", "light", "dark"])
def test_the_browsers_bars_match_the_page(signed_in, player, manifest, theme):
    css = Path(finders.find("games/css/base.css")).read_text()
    light, dark = re.search(r"--paper: .*(#\w{6}).*(#\w{6})", css).groups()
    player.theme = theme
    player.save()
    colours = re.findall(r'"theme-color"\s+content="(#\w+)"\s*(media)?', signed_in.get("/").text)
    expected = {
        "system": [(dark, "media"), (light, "")],
        "light": [(light, "")],
        "dark": [(dark, ""), (light, "")],
    }
    assert colours == expected[theme]
    assert manifest["theme_color"] == manifest["background_color"] == light


@pytest.mark.parametrize(
    "path",
    ["/nowhere/", "/games/new/", "/accounts/logout/", "/accounts/inactive/", "/accounts/delete/"],
)
def test_no_page_needs_a_back_button(signed_in, path):
    response = signed_in.get(path)
    assert "/" in {link["href"] for link in read(response, response.status_code).all("a")}
