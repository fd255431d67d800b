"""The study's questions, each put to many players."""

from collections.abc import Callable
from itertools import count, cycle, islice
from statistics import fmean, median
from typing import NamedTuple

from games.training.coach.topics import Habit

from . import trials
from .boards import deal_pool
from .players import SORTS
from .trials import (
    GAINS,
    GAMES_TO_JUDGE,
    GAMES_TO_NAME,
    NO_LONGER_WEAK,
    coachs_pick,
    own_pick,
    pick_of,
)

HALVED = 0.5
SLOWEST_FADE_GAMES = 20
HABITS = {
    Habit.UNLIKE: "Little in common",
    Habit.LONG: "Long searches",
    Habit.MISSES: "Misses",
}
PLANTED_TRAITS = ("likeness", "blanks", "misses")


class Row(NamedTuple):
    question: str
    answers: list
    """One for each player. The sorts of player take turns."""

    sum_up: Callable = fmean
    at_least: float | None = None
    at_most: float | None = None

    @property
    def result(self):
        return self.sum_up(self.answers)

    @property
    def by_sort(self):
        return [self.sum_up(self.answers[first :: len(SORTS)]) for first in range(len(SORTS))]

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
        for part in (self.advice, self.leads, self.steadiness, self.naming, self.false_naming):
            yield from part()
        for part in (self.costs, self.false_gains, self.gains, self.habit_gains, self.luck):
            yield from part()

    def advice(self):
        told = [trials.advice_for(one, self.pool) for one in self._draw(times=4)]
        yield Row("Gets advice after 20 games", [one is not None for one in told], at_least=1)
        for habit, name in HABITS.items():
            yield Row(f"The same players: {name} leads", [one is habit for one in told])

    def leads(self):
        for habit, name in {None: "A feature", **HABITS}.items():
            led = []
            for player in self._draw(times=4):
                topic = habit or player.feature
                advice = trials.advice_for(trials.planted(player, topic, self.pool), self.pool)
                led.append(advice is topic)
            yield Row(f"{name} planted as the largest cost: it leads", led, at_least=0.9)

    def steadiness(self):
        changes = [trials.changes_of_advice(one, self.pool) for one in self._draw(times=0.5)]
        yield Row("Games 11 to 40 after which the advice changes", changes, at_most=0.05)

    def naming(self):
        # Each of these players needs only one fit, so more of them can be tried.
        named = [trials.is_named(one, self.pool) for one in self._draw(times=8, weight=HALVED)]
        yield Row("One weight halved: named after 20 games", named, at_least=0.9)

    def false_naming(self):
        named = [trials.is_ever_named(one, self.pool, self.every) for one in self._draw(times=2)]
        yield Row("No weakness: one is named at any look in 50 games", named, at_most=0.05)

    def costs(self):
        errors = [trials.feature_cost_error(one, self.pool) for one in self._draw(weight=HALVED)]
        yield Row("Median error of that weight's cost after 50 games", errors, median, at_most=0.25)
        errors = [trials.little_in_common_error(one, self.pool) for one in self._draw()]
        yield Row("Median error of the cost of sets with little in common", errors, median)

    def false_gains(self):
        told = self._verdicts(self._draw(weight=HALVED), coachs_pick)
        claims = GAINS | NO_LONGER_WEAK
        yield _told("Weakness stays: told of a gain, or that it is not there", told, claims)
        told = self._verdicts(self._draw(), coachs_pick)
        yield _told("Feature named falsely: told of a gain", told, GAINS)
        told = self._verdicts(self._draw(), own_pick)
        yield _told("Feature picked by a player who does not learn: told of a gain", told, GAINS)
        for habit, name in HABITS.items():
            faster = [
                one.learning(GAMES_TO_NAME, GAMES_TO_JUDGE, look_ms=one.look_ms / 2)
                for one in self._draw()
            ]
            told = self._verdicts(faster, pick_of(habit))
            yield _told(f"{name}, and only gets twice as fast: told of a gain", told, GAINS)

    def gains(self):
        learners = [
            one.learning(GAMES_TO_NAME, 1 + i % SLOWEST_FADE_GAMES, weight=1)
            for i, one in enumerate(self._draw(weight=HALVED))
        ]
        told = self._verdicts(learners, coachs_pick)
        is_gone = [bool(one & NO_LONGER_WEAK) for one in told]
        yield Row("Weakness goes: told within 40 games that it is not there", is_gone, at_least=0.8)
        yield Row("The same players: told of a gain", [bool(one & GAINS) for one in told])

    def habit_gains(self):
        for (habit, name), trait in zip(HABITS.items(), PLANTED_TRAITS, strict=True):
            learners = [
                trials.planted(one, habit, self.pool).learning(
                    GAMES_TO_NAME,
                    GAMES_TO_JUDGE,
                    **{trait: getattr(one, trait)},
                )
                for one in self._draw(times=0.5)
            ]
            gained = [bool(one & GAINS) for one in self._verdicts(learners, pick_of(habit))]
            yield Row(f"{name} planted, and fades over 40 games: told of a gain", gained)

    def luck(self):
        narrowing = [trials.try_luck(one, self.pool) for one in self._draw(times=0.5)]
        yield Row("Allowing for luck narrows the spread of times, at the median", narrowing, median)

    def _draw(self, times=1, **traits):
        sorts = islice(cycle(SORTS), round(times * self.players))
        return [sort.draw(next(self._seeds), **traits) for sort in sorts]

    def _verdicts(self, players, pick):
        return [trials.verdicts(one, self.pool, pick, self.every) for one in players]


def _told(question, told, false_claims):
    return Row(question, [bool(one & false_claims) for one in told], at_most=0.05)
