"""The study's questions, each put to many players."""

from itertools import count
from statistics import mean, median
from typing import NamedTuple

from . import trials
from .boards import deal_pool
from .players import Player
from .trials import GAINS, GAMES_TO_NAME, NO_LONGER_WEAK, coachs_pick, own_pick

HALVED = 0.5
SLOWEST_FADE_GAMES = 20


class Row(NamedTuple):
    question: str
    result: float
    players: int
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_missed(self):
        too_low = self.at_least is not None and self.result < self.at_least
        return too_low or (self.at_most is not None and self.result > self.at_most)


class Study:
    """Its players look at the coach after `every` so many games. No two rows share players."""

    def __init__(self, seed, players, pool_games=1000, every=1):
        self.pool = deal_pool(pool_games, seed)
        self.players = players
        self.every = every
        self._seeds = count(seed * 1_000_000)

    def rows(self):
        for part in (self.naming, self.false_naming, self.costs, self.false_gains, self.gains):
            yield from part()
        yield from self.luck()

    def naming(self):
        # Each of these players needs only one fit, so more of them can be tried.
        named = [trials.is_named(one, self.pool) for one in self._draw(times=10, weight=HALVED)]
        yield _share("One weight halved: named after 20 games", named, at_least=0.9)

    def false_naming(self):
        named = [trials.is_ever_named(one, self.pool, self.every) for one in self._draw(times=2)]
        yield _share("No weakness: one is named at any look in 50 games", named, at_most=0.05)

    def costs(self):
        errors = [trials.feature_cost_error(one, self.pool) for one in self._draw(weight=HALVED)]
        yield _median("Median error of that weight's cost after 50 games", errors, at_most=0.25)
        errors = [trials.little_in_common_error(one, self.pool) for one in self._draw()]
        yield _median("Median error of the cost of sets with little in common", errors)

    def false_gains(self):
        told = self._verdicts(self._draw(weight=HALVED), coachs_pick)
        claims = GAINS | NO_LONGER_WEAK
        yield _told("Weakness stays: told of a gain, or that it is not there", told, claims)
        told = self._verdicts(self._draw(), coachs_pick)
        yield _told("Feature named falsely: told of a gain", told, GAINS)
        told = self._verdicts(self._draw(), own_pick)
        yield _told("Feature picked by a player who does not learn: told of a gain", told, GAINS)

    def gains(self):
        learners = [
            self._player(
                weight=HALVED, learns_from=GAMES_TO_NAME, learns_in=1 + i % SLOWEST_FADE_GAMES
            )
            for i in range(self.players)
        ]
        told = self._verdicts(learners, coachs_pick)
        is_gone = [bool(one & NO_LONGER_WEAK) for one in told]
        yield _share(
            "Weakness goes: told within 40 games that it is not there", is_gone, at_least=0.8
        )
        yield _share("The same players: told of a gain", [bool(one & GAINS) for one in told])

    def luck(self):
        tried = [trials.try_luck(one, self.pool) for one in self._draw()]
        narrowing, slow_shares = zip(*tried, strict=True)
        yield _median("Allowing for luck narrows the spread of times, at the median", narrowing)
        yield _median("Finds called slow for their board, at the median", slow_shares)

    def _player(self, **traits):
        return Player.draw(next(self._seeds), **traits)

    def _draw(self, times=1, **traits):
        return [self._player(**traits) for _ in range(times * self.players)]

    def _verdicts(self, players, pick):
        return [trials.verdicts(one, self.pool, pick, self.every) for one in players]


def _share(question, answers, **target):
    return Row(question, mean(answers), len(answers), **target)


def _median(question, values, **target):
    return Row(question, median(values), len(values), **target)


def _told(question, told, false_claims):
    return _share(question, [bool(one & false_claims) for one in told], at_most=0.05)
