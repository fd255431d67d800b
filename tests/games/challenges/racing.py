"""Plays challenges through the services, and reads their games' pages."""

import re

from django.test import Client

from games.challenges import services
from games.engine import MODES
from games.services.lifecycle import start_game
from tests.games.views.markup import read
from tests.playing import finish


def make(maker, mode="sprint10"):
    return services.fresh_challenge(maker, MODES[mode])


def enter(player, challenge, nickname=""):
    game = services.start_attempt(player, challenge, nickname)
    start_game(player, game.uuid)
    game.refresh_from_db()
    return game


def race(player, challenge, clock, find_ms=2000, nickname=""):
    return finish(enter(player, challenge, nickname), clock, find_ms)


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def page_of(game):
    return read(client_of(game.player).get(game.get_absolute_url()))


def of_class(element, name):
    return [one for one in element.all(having="class") if name in one["class"].split()]


def words(page, element_id):
    """Its text, less the space that the parser puts before a mark that follows a tag."""
    return re.sub(r" ([.,!])", r"\1", page.by_id(element_id).text)
