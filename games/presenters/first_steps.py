"""A newcomer's way in: the lesson, then the beginners' mode, then the whole game."""

from typing import NamedTuple

from django.utils.translation import gettext

from games.engine import MODES, Mode
from games.models import Game
from games.models.game import FREE_PLAY

from .wording import mode_name, mode_rule

EASY_MODE = next(mode for mode in MODES.values() if mode.for_beginners)
FULL_MODE = next(iter(MODES.values()))

LESSON, EASY_GAME, FULL_GAME = range(3)


class Step(NamedTuple):
    title: str
    text: str
    label: str
    mode: Mode | None
    """What its button plays. The lesson has none."""

    is_done: bool
    is_current: bool


def present_steps(current: int) -> list[Step]:
    lesson = (
        gettext("How to play"),
        gettext("See what makes a set, and try a few."),
        gettext("Learn in two minutes"),
        None,
    )
    start = gettext("Start with %(name)s") % {"name": mode_name(EASY_MODE)}
    if current > EASY_GAME:
        start = gettext("Play again")
    easy = (mode_name(EASY_MODE), mode_rule(EASY_MODE), start, EASY_MODE)
    onward = gettext("Go on to %(mode)s") % {"mode": mode_name(FULL_MODE)}
    full = (mode_name(FULL_MODE), mode_rule(FULL_MODE), onward, FULL_MODE)
    return [
        Step(*step, is_done=number < current, is_current=number == current)
        for number, step in enumerate((lesson, easy, full))
    ]


def step_after(game: Game) -> Step | None:
    """A finished beginners' game leads on, until its player has finished the whole game."""
    if not (game.rules.for_beginners and game.is_finished and game.occasion == FREE_PLAY):
        return None
    theirs = Game.objects.filter(player=game.player_id, mode=FULL_MODE.key)
    if theirs.filter(score__isnull=False).exists():
        return None
    step = present_steps(FULL_GAME)[FULL_GAME]
    return step._replace(
        text=gettext("Ready for more? The whole game adds striped and open cards.")
    )
