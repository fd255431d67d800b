"""Whether training worked.

The topic was picked because it looked bad, so later games look better by chance alone. A gain is
therefore claimed only when the games since the pick get better among themselves.
"""

from enum import StrEnum
from math import hypot

from games.engine import Feature

from .race import Estimate, fit
from .searches import Searches
from .topics import Topic, gap_of

FEWEST_FINDS = 180
LATEST_FINDS = 600
# A feature's gap of this size or less is slight. Halving a weight makes one of 0.69.
_SLIGHT_GAP = 0.35
_ERRORS_TO_BE_SLIGHT = 2.0
# A keen player looks after every game, and each look is another chance of a fluke.
_ERRORS_TO_BE_SMALLER = 3.0


class Progress(StrEnum):
    TOO_EARLY = "too-early"
    UNCLEAR = "unclear"

    EVEN = "even"
    """The named weakness is not there now. That is no claim of a gain: it may have gone before the
    games could show it going, or have been bad luck from the start."""

    SMALLER = "smaller"
    """A gain: the gap shrank."""

    GONE = "gone"
    """A gain: the gap shrank, and what is left is slight."""


def latest_of(since: Searches) -> Searches:
    """The searches that say how the player is now."""
    return since[_baseline_length(since) :][-LATEST_FINDS:]


def _baseline_length(since: Searches) -> int:
    """The first third is the baseline, once there are enough searches on both sides of it."""
    return max(FEWEST_FINDS, len(since) // 3) if len(since) >= 2 * FEWEST_FINDS else 0


def judge(topic: Topic, since: Searches, named_gap: float | None) -> Progress:
    """`since` came after the pick. `named_gap` is the gap then, if the coach named a feature.

    That gap plays no part in whether there was a gain.
    """
    if len(since) < FEWEST_FINDS:
        return Progress.TOO_EARLY
    split = _baseline_length(since)
    latest = gap_of(topic, fit(latest_of(since)))
    # A weakness that was mild when named must not pass as slight while it is unchanged.
    bar = _SLIGHT_GAP if named_gap is None else min(_SLIGHT_GAP, named_gap / 2)
    # Only a feature can catch up with the others. A habit never quite goes.
    is_slight = isinstance(topic, Feature) and latest.plus(_ERRORS_TO_BE_SLIGHT) < bar

    if split and _has_shrunk(gap_of(topic, fit(since[:split])), latest):
        return Progress.GONE if is_slight else Progress.SMALLER
    return Progress.EVEN if is_slight and named_gap is not None else Progress.UNCLEAR


def _has_shrunk(first: Estimate, latest: Estimate) -> bool:
    return first.value - latest.value > _ERRORS_TO_BE_SMALLER * hypot(first.error, latest.error)
