"""The four drills, by name."""

from games.engine import DRILLS

WORKOUT = DRILLS["workout"]
FEATURE = DRILLS["feature"]
RETRY = DRILLS["retry"]
THIRD = DRILLS["third"]
