"""The race: each set on a board is seen at its own rate, and the first one seen is taken.

A set's rate is the game's speed, times a weight for each feature that differs in it. Each game has
a speed of its own, so neither a good day nor months of getting faster looks like a weight.

Weights are kept as logarithms, so that 0 is no effect and -0.69 halves a set's rate.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.engine import Feature

from .searches import DIFFERS, STALL_TIMES, Floats, Searches, game_starts

# A player's quickest tenth of finds needed no looking, so they show how long the presses take.
_QUICKEST_SHARE = 0.1
# A faint pull of every weight towards 1 keeps it finite when a kind of set was never taken.
_PULL = 0.5 * np.eye(len(Feature))
_MOST_STEPS = 20
_LONGEST_STEP = 1
_SETTLED_STEP = 0.01


class Estimate(NamedTuple):
    value: float
    error: float
    """Its standard error: how far off the value typically is, by chance."""

    def plus(self, errors: float) -> float:
        return self.value + errors * self.error


@dataclass(frozen=True)
class Race:
    searches: Searches
    """Those that it was fitted to."""

    pressing_ms: float
    """The part of every search that goes on pressing the cards."""

    looking_ms: Floats
    """The rest of each search, up to the point at which it became a stall."""

    log_weights: Floats
    covariance: Floats
    """How unsure the log weights are."""

    def gap(self, feature: Feature) -> Estimate:
        """How far the feature's log weight lies below the mean of the other three."""
        contrast = np.full(len(Feature), 1 / (len(Feature) - 1))
        contrast[feature] = -1
        return self._estimate(contrast)

    def steepness(self) -> Estimate:
        """How much each further feature that differs lowers a set's log rate.

        It is the median of the features' effects, so that one weak feature does not count twice.
        """
        contrast = np.zeros(len(Feature))
        contrast[self.log_weights.argsort()[1:3]] = -1 / 2
        return self._estimate(contrast)

    def _estimate(self, contrast: Floats) -> Estimate:
        variance = contrast @ self.covariance @ contrast
        return Estimate(float(contrast @ self.log_weights), float(np.sqrt(variance)))

    def ease(self, searches: Searches) -> Floats:
        """How readily this player sees a set on each board. Twice the ease halves the looking."""
        return searches.offered @ _rates(self.log_weights)

    def usual_looking_ms(self, searches: Searches) -> Floats:
        """How long this player would look at each board, on average."""
        return np.mean(self.looking_ms * self.ease(self.searches)) / self.ease(searches)

    def saving_ms(self, boost: Floats) -> float:
        """The time saved on each find if each kind of set were seen `boost` times as readily."""
        boosted = self.searches.offered @ (_rates(self.log_weights) * boost)
        return float(np.mean(self.looking_ms * (1 - self.ease(self.searches) / boosted)))


def fit(searches: Searches) -> Race:
    """The likeliest weights, given both which sets were taken and how long that took.

    It needs at least one search. One interruption can outlast a whole game, so stalls are cut
    short. Cutting every search at one length would hide most of what the hardest boards cost, so a
    rough fit first tells how long each board should take.
    """
    pressing_ms = float(np.quantile(searches.ms, _QUICKEST_SHARE))
    looking_ms = np.maximum(searches.ms - pressing_ms, 1)

    def fit_up_to(limit_ms: Floats | np.floating, start: Floats) -> Race:
        cut_ms = np.minimum(looking_ms, limit_ms)
        return Race(searches, pressing_ms, cut_ms, *_likeliest(searches, cut_ms, start))

    rough = fit_up_to(STALL_TIMES * np.median(searches.ms), start=np.zeros(len(Feature)))
    return fit_up_to(STALL_TIMES * rough.usual_looking_ms(searches), start=rough.log_weights)


def _rates(log_weights: Floats) -> Floats:
    """The rate of each kind of set, at a speed of 1."""
    return np.exp(DIFFERS @ log_weights)


def _likeliest(searches: Searches, looking_ms: Floats, start: Floats) -> tuple[Floats, Floats]:
    """The log weights and their covariance, by Newton's method.

    The weights are right when each feature differs in as many of the sets taken as they predict.
    """
    starts = game_starts(searches.game)
    finds = np.diff(starts, append=len(searches))
    taken = DIFFERS[searches.taken]
    # For how long each kind of set was there to be seen, in each search and in each game.
    shown_ms = searches.offered * looking_ms[:, None]
    game_shown_ms = np.add.reduceat(shown_ms, starts)

    log_weights = start
    for _ in range(_MOST_STEPS):
        rates = _rates(log_weights)
        speed = finds / (game_shown_ms @ rates)
        # The predicted finds of each kind, and the share in which each feature differs, by game.
        predicted = speed[:, None] * game_shown_ms * rates
        shares = predicted @ DIFFERS / finds[:, None]
        # The slope and the curve of the log likelihood say which way to step, and how far.
        slope = taken.sum(axis=0) - finds @ shares - _PULL @ log_weights
        curve = (DIFFERS.T * predicted.sum(axis=0)) @ DIFFERS - (shares.T * finds) @ shares + _PULL
        step = np.linalg.solve(curve, slope)
        length = np.abs(step).max()
        log_weights = log_weights + step / max(1, length / _LONGEST_STEP)
        if length < _SETTLED_STEP:
            break

    # No player is exactly a race, so the errors come from how far each search really strayed from
    # its prediction. Statisticians call this the sandwich estimator.
    game = np.repeat(np.arange(len(finds)), finds)
    due = speed[game] * (shown_ms @ rates)
    due_to_differ = speed[game, None] * (shown_ms @ (rates[:, None] * DIFFERS))
    strayed = taken - due_to_differ - (1 - due)[:, None] * shares[game]
    inverse = np.linalg.inv(curve)
    return log_weights, inverse @ (strayed.T @ strayed + _PULL) @ inverse
