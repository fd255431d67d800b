"""Simulated players, who break the coach's model in the ways that people are likely to."""

from dataclasses import dataclass

import numpy as np

from games.engine import Feature
from games.training.coach.searches import DIFFERS, Searches

GAMES_A_DAY = 5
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

    learns_from: float = np.inf
    learns_in: int = 1
    """The weakness fades over this many games, starting with the game `learns_from`."""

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
        }
        return cls(seed, **(drawn | traits))

    def play(self, pool, games, take=0):
        """Their first games. Another `take` is the same life with other deals and dice."""
        dice = np.random.default_rng([self.seed, 1, take])
        deals = [pool[i] for i in dice.choice(len(pool), games, replace=False)]
        game = np.repeat(np.arange(games), [len(deal.cards) for deal in deals])
        offered = np.concatenate([deal.offered for deal in deals])
        left_over = np.concatenate([deal.left_over for deal in deals])
        cards = np.concatenate([deal.cards for deal in deals])
        count = len(game)

        spotted = left_over.any(axis=1) & (dice.random(count) < self.spots_ahead)
        rates = np.where(spotted[:, None], left_over, offered) * self._rates(games, dice)[game]
        running = rates.cumsum(axis=1)
        total = running[:, -1]
        taken = (running <= (dice.random(count) * total)[:, None]).sum(axis=1)

        # Attention drifts from board to board, and more cards take longer to look through.
        looking = dice.exponential(size=count) / total * dice.lognormal(0, 0.3, count) * cards / 12
        pressing = self.motor_ms * dice.lognormal(0, 0.2, count)
        away = (dice.random(count) < self.interrupted) * dice.uniform(60_000, 300_000, count)
        return Searches(game, taken, offered, np.ceil(looking * ~spotted + pressing + away))

    def _rates(self, games, dice):
        """How readily they see each kind of set, game by game."""
        game = np.arange(games)
        day = game // GAMES_A_DAY
        form = dice.lognormal(0, 0.15, games)[day] * (1 + game / 10) ** self.speeding_up
        # Their eye for each feature has good and bad days too.
        log_weights = dice.normal(0, 0.08, (games, len(Feature)))[day]
        learned = np.clip((game + 1 - self.learns_from) / self.learns_in, 0, 1)
        log_weights[:, self.feature] += np.log(self.weight) * (1 - learned)
        taste = self.likeness ** (DIFFERENCES - 1) / np.where(DIFFERENCES == 1, 1, self.pop_out)
        return form[:, None] * taste * np.exp(log_weights @ DIFFERS.T) / self.look_ms
