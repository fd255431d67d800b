"""Whether training a feature worked.

The feature was picked because it looked bad, so later games look better by chance alone. A gain is
therefore judged only on the games played since the pick.
"""

from enum import StrEnum
from math import hypot

from games.engine import Feature

from .race import fit
from .searches import Searches

FEWEST_FINDS = 180
LATEST_FINDS = 600
# A weakness has gone once the latest games put its gap clearly below this.
_SLIGHT_GAP = 0.35
_ERRORS_TO_BE_GONE = 2.0
_ERRORS_TO_BE_SMALLER = 3.0


class Progress(StrEnum):
    TOO_EARLY = "too-early"
    UNCLEAR = "unclear"
    SMALLER = "smaller"
    GONE = "gone"


def judge(feature: Feature, since: Searches, named_gap: float | None) -> Progress:
    """`since` came after the pick. `named_gap` is the gap then, if the coach named the feature.

    That gap can only lower the bar that later games must get under, so it never makes a gain.
    """
    if len(since) < FEWEST_FINDS:
        return Progress.TOO_EARLY
    if named_gap is not None:
        latest = fit(since[-LATEST_FINDS:]).gap(feature)
        if latest.plus(_ERRORS_TO_BE_GONE) < min(_SLIGHT_GAP, named_gap / 2):
            return Progress.GONE
    if len(since) >= 2 * FEWEST_FINDS:
        half = len(since) // 2
        earlier, later = fit(since[:half]).gap(feature), fit(since[half:]).gap(feature)
        if earlier.value - later.value > _ERRORS_TO_BE_SMALLER * hypot(earlier.error, later.error):
            return Progress.SMALLER
    return Progress.UNCLEAR
