"""Simulated players, who break the coach's model in the ways that people are likely to."""

from dataclasses import dataclass, replace

import numpy as np

from games.engine import Feature
from games.training.coach.searches import DIFFERS, Searches

from .boards import Boards

GAMES_A_DAY = 5
BLANK_LOOKS = 10
DIFFERENCES = DIFFERS.sum(axis=1)


@dataclass(frozen=True)
class Player:
    seed: int
    """It fixes their deals and dice, so that a changed copy of them meets the same luck."""

    look_ms: float
    """How long a lone set with one differing feature takes them to see, at first."""

    motor_ms: float
    """How long three presses take."""

    likeness: float
    """Each further feature that differs multiplies a set's rate by this."""

    pop_out: float
    """How much more the sets with one differing feature stand out than `likeness` says."""

    spots_ahead: float
    """How often they have already seen a set that is left over from the last board."""

    interrupted: float
    """The share of their searches that are interrupted, for one to five minutes."""

    speeding_up: float
    feature: Feature
    weight: float = 1
    """It multiplies the rate of each set in which `feature` differs. Below 1 is a weakness."""

    drift: float = 0.3
    """How far their attention drifts from board to board. More makes a longer tail."""

    blanks: float = 0
    """The share of boards on which they go blank, for about `BLANK_LOOKS` times `look_ms`."""

    misses: float = 0
    """For each find."""

    learns: tuple = ()
    """Each trait with its last value: `weight`, `likeness`, `blanks`, `misses` or `look_ms`."""

    learns_from: float = np.inf
    learns_in: int = 1
    """They learn over this many games, starting with the game `learns_from`."""

    @classmethod
    def draw(cls, seed, **traits):
        dice = np.random.default_rng([seed, 0])
        drawn = {
            "look_ms": np.exp(dice.uniform(np.log(2_000), np.log(15_000))),
            "motor_ms": dice.uniform(600, 1_500),
            "likeness": dice.uniform(0.6, 0.9),
            "pop_out": dice.uniform(1, 1.6),
            "spots_ahead": dice.uniform(0.1, 0.5),
            "interrupted": dice.uniform(0, 0.02),
            "speeding_up": dice.uniform(0.05, 0.25),
            "feature": Feature(dice.integers(len(Feature))),
            "misses": dice.uniform(0, 0.1),
        }
        return cls(seed, **(drawn | cls._own_traits(dice) | traits))

    @staticmethod
    def _own_traits(dice):
        return {}

    def learning(self, start, games, **traits):
        return replace(self, learns=tuple(traits.items()), learns_from=start, learns_in=games)

    def play(self, pool, games, take=0):
        """Their first games. Another `take` is the same life with other deals and dice."""
        dice = np.random.default_rng([self.seed, 1, take])
        deals = [pool[i] for i in dice.choice(len(pool), games, replace=False)]
        finds = np.array([len(deal.cards) for deal in deals])
        game = np.repeat(np.arange(games), finds)
        columns = zip(*(vars(deal).values() for deal in deals), strict=True)
        boards, count = Boards(*map(np.concatenate, columns)), len(game)

        day = np.arange(games) // GAMES_A_DAY
        form = dice.lognormal(0, 0.15, games)[day] * (1 + np.arange(games) / 10) ** self.speeding_up
        taken, effort = self._search(boards, self._tastes(games, dice)[game], dice)

        is_blank = dice.random(count) < self._trait("blanks", games)[game]
        effort = effort + is_blank * BLANK_LOOKS
        # Attention drifts from board to board, and more cards take longer to look through.
        looking = effort * (self._trait("look_ms", games) / form)[game] * boards.cards / 12
        looking *= dice.lognormal(0, self.drift, count)
        pressing = self.motor_ms * dice.lognormal(0, 0.2, count)
        away = (dice.random(count) < self.interrupted) * dice.uniform(60_000, 300_000, count)
        # Some days are more careless than others.
        careless = self._trait("misses", games) * dice.lognormal(0, 0.2, games)[day]
        misses = (dice.poisson(careless * finds) / finds)[game]
        return Searches(game, taken, boards.offered, np.ceil(looking + pressing + away), misses)

    def _search(self, boards, tastes, dice):
        """The kind of set that they take from each board, and the looking, in `look_ms`."""
        count = len(tastes)
        spotted = boards.left_over.any(axis=1) & (dice.random(count) < self.spots_ahead)
        rates = np.where(spotted[:, None], boards.left_over, boards.offered) * tastes
        running = rates.cumsum(axis=1)
        total = running[:, -1]
        taken = (running <= (dice.random(count) * total)[:, None]).sum(axis=1)
        return taken, dice.exponential(size=count) / total * ~spotted

    def _trait(self, name, games):
        """Its value in each game."""
        first = getattr(self, name)
        learned = np.clip((np.arange(games) + 1 - self.learns_from) / self.learns_in, 0, 1)
        return first + (dict(self.learns).get(name, first) - first) * learned

    def _tastes(self, games, dice):
        """How readily they see each kind of set, game by game."""
        # Their eye for each feature has good and bad days too.
        log_weights = dice.normal(0, 0.08, (games, len(Feature)))[np.arange(games) // GAMES_A_DAY]
        log_weights[:, self.feature] += np.log(self._trait("weight", games))
        likeness = self._trait("likeness", games)[:, None] ** (DIFFERENCES - 1)
        pop_out = np.where(DIFFERENCES == 1, 1, self.pop_out)
        return likeness / pop_out * np.exp(log_weights @ DIFFERS.T)


class LongTailed(Player):
    """With the ratios and the long tail that the author of yujeanshin/set-stats reports."""

    @staticmethod
    def _own_traits(dice):
        return {"likeness": dice.uniform(0.53, 0.72), "pop_out": 1, "drift": dice.uniform(0.6, 0.9)}


class Stepper(Player):
    """They follow the method, may overlook a set when they come to it, and then start again."""

    SEES = 0.9
    STEPS_IN_A_LOOK = 8

    @staticmethod
    def _own_traits(dice):
        return {"likeness": dice.uniform(0.85, 1), "pop_out": 1}

    def _search(self, boards, tastes, dice):
        sees = np.take_along_axis(np.minimum(self.SEES * tastes, 1), boards.found_kind, axis=1)
        # By the inverse of the geometric distribution, so that a changed copy meets the same dice.
        rounds = np.log1p(-dice.random(sees.shape)) // np.log1p(-np.minimum(sees, 0.999))
        steps = boards.found_at + rounds * boards.steps[:, None]
        first = steps.argmin(axis=1)
        rows = np.arange(len(first))
        return boards.found_kind[rows, first], steps[rows, first] / self.STEPS_IN_A_LOOK


SORTS = (Player, LongTailed, Stepper)
