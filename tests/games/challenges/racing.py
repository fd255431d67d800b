"""Makes challenges on fresh deals, and reads the pages of their games."""

import re

from games.challenges import services
from games.engine import MODES
from tests.games.challenges.attempts import browser_of
from tests.games.views.markup import read


def make(maker, mode="sprint10"):
    return services.fresh_challenge(maker, MODES[mode])


def page_of(game):
    return read(browser_of(game.player).get(game.get_absolute_url()))


def of_class(element, name):
    return [one for one in element.all(having="class") if name in one["class"].split()]


def words(page, element_id):
    """Its text, less the space that the parser puts before a mark that follows a tag."""
    return re.sub(r" ([.,!])", r"\1", page.by_id(element_id).text)
