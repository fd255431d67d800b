"""Plays rounds through the services, and reads their pages."""

from games.clubs.services.rounds import play_round, start_round
from games.engine import get_mode
from games.services.lifecycle import start_game
from tests.games.challenges.attempts import browser_of
from tests.games.clubs.factories import MembershipFactory
from tests.games.views.markup import read
from tests.playing import finish


def new_round(organiser, mode="sprint10", is_relaxed=False, **homework):
    return start_round(organiser, get_mode(mode), is_relaxed=is_relaxed, **homework)


def pupil_of(club, name):
    return MembershipFactory(club=club, pupil=True, pupil_name=name)


def begin_round(member, round_):
    game = play_round(member, round_)
    start_game(member.player, game.uuid)
    game.refresh_from_db()
    return game


def finish_round(member, round_, clock, find_ms=2000):
    return finish(begin_round(member, round_), clock, find_ms)


def page_for(member, url, **query):
    return read(browser_of(member.player).get(url, query))


def table(member, round_):
    body = page_for(member, round_.get_absolute_url()).by_id("entries")
    return [row.text for row in body.all("tr")] if body else []
