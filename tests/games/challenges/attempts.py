"""Plays challenges through the services, and reads their pages."""

from django.test import Client

from games.challenges import services
from games.services.lifecycle import start_game
from tests.games.views.markup import read
from tests.playing import finish, play


def challenge_by(player, clock, mode="sprint10", find_ms=5000):
    return services.challenge_from_game(player, play(player, clock, mode, find_ms).uuid)


def begin_attempt(player, challenge, nickname=""):
    game = services.start_attempt(player, challenge, nickname)
    start_game(player, game.uuid)
    game.refresh_from_db()
    return game


def attempt(player, challenge, clock, find_ms=2000, nickname=""):
    return finish(begin_attempt(player, challenge, nickname), clock, find_ms)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def page_of(challenge, client=None, **query):
    return read((client or Client()).get(challenge.get_absolute_url(), query))


def table(challenge, client=None, **query):
    """The rows of its table as a visitor reads them."""
    body = page_of(challenge, client, **query).by_id("entries")
    return [row.text for row in body.all("tr")] if body else []


def send(client, challenge, action="play", **fields):
    return client.post(f"{challenge.get_absolute_url()}{action}/", fields)
