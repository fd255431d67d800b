"""Short ways to give a player a past. Sprint 10 suits it: ten finds make the result."""

from random import Random
from uuid import UUID

from games.engine import get_mode
from games.models.summary import pack
from games.selectors.stats import TimedFinds
from games.selectors.summaries import unpack
from tests.careers import add_games
from tests.games.services.support import hint
from tests.playing import abandon, begin, find, finish, play

SPRINT = get_mode("sprint10")


def choices_of(finds):
    """One game's, from the set taken, the sets on offer and the time of each find."""
    packed = pack(
        [(turn, (), offered) for turn, (_, offered, _) in enumerate(finds)],
        [(turn, taken, ms) for turn, (taken, _, ms) in enumerate(finds)],
    )
    return TimedFinds(unpack({1: packed}), {1: UUID(int=0)})


def sprints(player, clock, *seconds):
    """A finished game of each length. None is one given up after a find of one second."""
    games = []
    for length in seconds:
        clock.advance(minutes=1)
        if length is None:
            games.append(abandon(one_find_in(player, clock)))
        else:
            games.append(play(player, clock, SPRINT.key, find_ms=100 * length))
    return games


def one_find_in(player, clock, mode=SPRINT.key):
    game = begin(player, mode)
    clock.advance(ms=1000)
    find(game)
    return game


def practice(player, clock, *, after_a_find=False):
    game = one_find_in(player, clock) if after_a_find else begin(player, SPRINT.key)
    hint(game)
    return finish(game, clock, 1000)


def blitz(player, clock, finds, find_ms=1000):
    game = begin(player, "blitz")
    for _ in range(finds):
        clock.advance(ms=find_ms)
        find(game)
    return finish(game, clock, 180_000)


def simulated(player, games, mode=SPRINT.key):
    """For histories too long to play claim by claim."""
    earlier = player.games.count()
    add_games(player, games, [get_mode(mode)], Random(games))
    assert player.games.count() == earlier + games
