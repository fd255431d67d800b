"""A level in words, for Stats, a profile and the result that earned it."""

from typing import NamedTuple

from django.utils.translation import gettext

from games.engine import Mode
from games.models import Game
from games.selectors.levels import GAMES, TOP_LEVEL, Level, level_reached

from . import wording

# A time that only equals its goal must still fall by the least that is shown.
HUNDREDTH_MS = 10


class LevelCard(NamedTuple):
    number: int
    name: str
    steps: list[bool]
    """For each level, whether it has been reached."""

    next_step: str
    """For the player's own eyes."""


def present_level(level: Level, mode: Mode) -> LevelCard:
    return LevelCard(
        number=level.number,
        name=gettext("Level %(level)s of %(top)s") % {"level": level.number, "top": TOP_LEVEL},
        steps=[step < level.number for step in range(TOP_LEVEL)],
        next_step=_next_step(level, mode),
    )


def _next_step(level: Level, mode: Mode) -> str:
    if level.goal is None:
        return gettext("You have reached the top level.")
    if mode.ranks_by_finds:
        sentence = gettext("For level %(level)s, bring your average of 12 up to %(goal)s.")
        goal = wording.figure(level.goal, mode)
    else:
        sentence = gettext("For level %(level)s, bring your average of 12 under %(goal)s.")
        goal = wording.clock(level.goal)
    sentence %= {"level": level.number + 1, "goal": goal}
    if level.gap is None:
        return sentence
    if mode.ranks_by_finds:
        gap = wording.figure(level.gap, mode)
    else:
        gap = wording.seconds(max(level.gap, HUNDREDTH_MS))
    # Translators: The gap is a time or a number of sets, such as "4.20 s" or "1.5 sets".
    away = gettext("You are %(gap)s away.") % {"gap": gap}
    return f"{sentence} {away}"


def level_honour(game: Game, earlier_results: int) -> str:
    """For a ranked game: what to say if it earned a new level."""
    # An average can hold one game that was not finished, and this one is not among the earlier.
    level = level_reached(game) if earlier_results >= GAMES - 2 else None
    return gettext("You reached level %(level)s!") % {"level": level} if level else ""
