"""The race: each set on a board is seen at its own rate, and the first one seen is taken.

A set's rate is the game's speed, times a weight for each feature that differs in it. Each game has
a speed of its own, so neither a good day nor months of getting faster looks like a weight.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.engine import Feature

from .searches import DIFFERS, KINDS, Floats, Searches

# A faint pull of every weight towards 1 keeps it finite when a kind of set was never taken.
_PULL = 0.5 * np.eye(len(Feature))
_NEWTON_STEPS = 20
_LONGEST_STEP = 1


class Estimate(NamedTuple):
    value: float
    error: float
    """Its standard error."""

    def plus(self, errors: float) -> float:
        return self.value + errors * self.error


@dataclass(frozen=True)
class Race:
    searches: Searches
    """Those that it was fitted to, which leaves out the stalls."""

    log_weights: Floats
    covariance: Floats

    def gap(self, feature: Feature) -> Estimate:
        """How far the feature's log weight lies below the mean of the other three."""
        contrast = np.full(len(Feature), 1 / (len(Feature) - 1))
        contrast[feature] = -1
        variance = contrast @ self.covariance @ contrast
        return Estimate(float(contrast @ self.log_weights), float(np.sqrt(variance)))

    def ease(self, searches: Searches) -> Floats:
        """How readily this player sees a set on each board. Its time is in inverse proportion."""
        return searches.offered @ np.exp(DIFFERS @ self.log_weights)

    def saving_ms(self, boost: Floats) -> float:
        """The time saved on each find if each kind of set were seen `boost` times as readily."""
        searches = self.searches
        boosted = searches.offered @ (np.exp(DIFFERS @ self.log_weights) * boost)
        return float(np.mean(searches.ms * (1 - self.ease(searches) / boosted)))


def fit(searches: Searches) -> Race:
    """The likeliest weights, given both which sets were taken and how long that took."""
    kept = searches[~searches.is_stall]
    _, game = np.unique(kept.game, return_inverse=True)
    finds = np.bincount(game)
    # For how long each kind of set lay on the board, search by search and then game by game.
    exposed = kept.offered * kept.ms[:, None]
    exposure = np.zeros((len(finds), KINDS))
    np.add.at(exposure, game, exposed)
    taken = DIFFERS[kept.taken]

    log_weights = np.zeros(len(Feature))
    for _ in range(_NEWTON_STEPS):
        weights = np.exp(DIFFERS @ log_weights)
        speed = finds / (exposure @ weights)
        expected = speed[:, None] * exposure * weights
        usual = expected @ DIFFERS / finds[:, None]
        slope = taken.sum(axis=0) - finds @ usual - _PULL @ log_weights
        curve = DIFFERS.T * expected.sum(axis=0) @ DIFFERS - usual.T * finds @ usual + _PULL
        step = np.linalg.solve(curve, slope)
        log_weights += step / max(1, np.abs(step).max() / _LONGEST_STEP)
        if np.abs(step).max() < 1e-4:
            break

    # No player is exactly a race, so the errors come from how much the searches really scatter.
    due = speed[game, None] * exposed * weights
    surprise = taken - usual[game] - (due @ DIFFERS - due.sum(axis=1)[:, None] * usual[game])
    inverse = np.linalg.inv(curve)
    return Race(kept, log_weights, inverse @ (surprise.T @ surprise + _PULL) @ inverse)
