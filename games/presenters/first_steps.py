"""A newcomer's way in: the lesson, a relaxed beginners' game, the whole deck, and the clock."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from games.engine import MODES, Mode
from games.models import Game
from games.occasions import CHOSEN_FREELY, clock_button, occasion_of
from games.parts import Link, StartButton, play_button

from .wording import mode_name, mode_rule

EASY_MODE = next(mode for mode in MODES.values() if mode.for_beginners)
FULL_MODE = next(iter(MODES.values()))

LESSON, EASY_GAME, FULL_GAME = range(3)

# A player is ready for more if they missed, and needed a hint, at most once in this many finds.
_FINDS_A_SLIP = 3
# About eight minutes for Classic. Someone slower needs a way to search more than a clock.
_READY_FIND_MS = 20_000


class Step(NamedTuple):
    title: str
    text: str
    label: str
    mode: Mode | None
    """What its button plays. The lesson has none."""

    is_done: bool
    is_current: bool

    @property
    def clock(self) -> str:
        """For its play button. A first game is relaxed, and later ones are as the player chose."""
        return "off" if self.mode is EASY_MODE and not self.is_done else ""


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


class NextStep(NamedTuple):
    """It has a button or a link."""

    text: str
    button: StartButton | None = None
    link: Link | None = None


def step_after(game: Game) -> NextStep | None:
    """What a finished game shows its player to need next, until they have got beyond it."""
    mode, is_relaxed = game.rules, occasion_of(game).is_relaxed
    is_on_the_way = mode is EASY_MODE or (mode is FULL_MODE and is_relaxed)
    if not (is_on_the_way and game.is_finished and game.occasion in CHOSEN_FREELY):
        return None
    if _is_beyond(game):
        return None
    if game.miss_count * _FINDS_A_SLIP > game.turn:
        lesson = Link(gettext("How to play"), reverse("learn"))
        return NextStep(gettext("Not sure what makes a set? Have a look at the rule."), link=lesson)
    hinted = game.hints.values("turn").distinct().count() if game.practice else 0
    needed_help = hinted * _FINDS_A_SLIP > game.turn
    if mode is EASY_MODE:
        # The course is taught on the whole deck, so here the help is another game.
        return None if needed_help else _whole_deck(is_relaxed=is_relaxed)
    if needed_help or (game.mean_find_ms or 0) > _READY_FIND_MS:
        course = Link(gettext("How to find sets"), reverse("course"))
        return NextStep(gettext("There is a trick to finding sets. Want to learn it?"), link=course)
    return NextStep(gettext("You find sets quickly. Ready for a race?"), clock_button(mode))


def _is_beyond(game: Game) -> bool:
    """Beyond the beginners' mode is any whole game, and beyond a relaxed one is a timed one."""
    finished = Game.objects.filter(player=game.player_id, mode=FULL_MODE.key, score__isnull=False)
    return (finished if game.rules is EASY_MODE else finished.ranked()).exists()


def _whole_deck(*, is_relaxed: bool) -> NextStep:
    label = present_steps(FULL_GAME)[FULL_GAME].label
    return NextStep(
        gettext("Ready for more? The whole game adds striped and open cards."),
        play_button(FULL_MODE, label, relaxed=is_relaxed),
    )
