"""Which of a game's searches were long."""

from collections.abc import Sequence
from statistics import median

# A multiple of the game's own median, so that it means the same for a child and for a champion.
LONG_TIMES = 2.5


def long_searches(times_ms: Sequence[int]) -> list[int]:
    """The places of the long ones among one game's searches, the longest first."""
    limit_ms = LONG_TIMES * median(times_ms or [0])
    places = (place for place, ms in enumerate(times_ms) if ms > limit_ms)
    return sorted(places, key=lambda place: -times_ms[place])
