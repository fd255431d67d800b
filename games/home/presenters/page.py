"""Home: what to do now. And the page of every way to play."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.daily.deals import DAILY
from games.daily.presenters.result import Status, present_status, puzzle_name
from games.daily.selectors import attempts_on
from games.engine import MODES, Mode
from games.home.selectors import (
    RecentGame,
    has_finished_today,
    recent_games,
    resumable_games,
    usual_mode,
)
from games.learning.examples import EXAMPLES
from games.models import Game
from games.occasions import can_be_relaxed, occasion_of
from games.parts import StartButton
from games.presenters import first_steps
from games.presenters.families import Family, families_of
from games.presenters.first_steps import Step
from games.presenters.messages import relaxed_rule
from games.presenters.wording import mode_rule
from games.selectors.leaderboards import personal_bests
from games.training.models import WORKOUT
from games.training.presenters.drills import drill_button
from games.training.presenters.examples import cards_from
from games.training.selectors.drills import running_drills

from .pictures import FirstSet, Picture, picture_of, present_first_set

_WORKOUT_PICTURE = Picture("missing", cards_from("0021 1121"), "?")
_OTHER_MODES_ON_HOME = 3


class Offer(NamedTuple):
    mode: Mode
    rule: str
    picture: Picture
    best: Game | None
    running: Game | None
    todays_attempt: Game | None

    @property
    def is_daily(self) -> bool:
        return self.mode is DAILY

    @property
    def has_example(self) -> bool:
        return self.mode.key in EXAMPLES


class DailyOffer(NamedTuple):
    offer: Offer
    name: str
    status: Status

    @property
    def is_to_solve(self) -> bool:
        return self.offer.running is not None or self.offer.todays_attempt is None


class Workout(NamedTuple):
    text: str
    running: Game | None
    button: StartButton | None
    picture: Picture = _WORKOUT_PICTURE


@dataclass(frozen=True)
class Home:
    first_set: FirstSet | None
    """Only a newcomer has one."""

    steps: list[Step]
    play: Offer
    """The game to resume, or else the player's usual mode."""

    daily: DailyOffer
    workout: Workout
    others: list[Offer]
    """The few other modes that the player uses."""

    mode_count: int = len(MODES)


def _offers(
    player: User | None, bests: dict[str, Game], running: dict[str, Game]
) -> dict[str, Offer]:
    shows_times = not (player and player.plays_relaxed)
    return {
        key: Offer(
            mode=mode,
            rule=_rule(player, mode, running.get(key)),
            picture=picture_of(mode),
            best=bests.get(key) if shows_times else None,
            running=running.get(key),
            todays_attempt=attempts_on(player, days.today()).result if mode is DAILY else None,
        )
        for key, mode in MODES.items()
    }


def present_modes(player: User | None) -> list[tuple[Family, list[Offer]]]:
    bests = personal_bests(player) if player else {}
    offers = _offers(player, bests, resumable_games(player) if player else {})
    return [
        (family, [offers[mode.key] for mode in family.modes])
        for family in families_of(MODES.values())
    ]


def present_home(player: User | None) -> Home:
    bests = personal_bests(player) if player else {}
    running = resumable_games(player) if player else {}
    recent = recent_games(player) if player else []
    offers = _offers(player, bests, running)
    to_resume = [game.rules for game in running.values() if game.rules is not DAILY]
    to_play = to_resume[-1] if to_resume else usual_mode(recent) or first_steps.FULL_MODE
    steps = _steps_to_offer(_steps(bests, recent), to_play)
    shown = {to_play, DAILY, *(step.mode for step in steps)}
    used = dict.fromkeys([*reversed(running), *(game.mode for game in recent), *bests])
    others = [offers[key] for key in used if key in MODES and MODES[key] not in shown]
    return Home(
        first_set=None if recent or running else present_first_set(player or User()),
        steps=[
            step._replace(text=_rule(player, step.mode)) if step.mode else step for step in steps
        ],
        play=offers[to_play.key],
        daily=DailyOffer(offers[DAILY.key], puzzle_name(days.today()), present_status(player)),
        workout=_workout(player),
        others=others[:_OTHER_MODES_ON_HOME],
    )


def _rule(player: User | None, mode: Mode, running: Game | None = None) -> str:
    """Of the game that a tile's button leads to. The beginners' rule says nothing of speed."""
    if running:
        is_relaxed = occasion_of(running).is_relaxed
    else:
        is_relaxed = bool(player and player.plays_relaxed) and can_be_relaxed(mode)
    return relaxed_rule(mode) if is_relaxed and not mode.for_beginners else mode_rule(mode)


def _steps_to_offer(steps: list[Step], at_the_top: Mode) -> list[Step]:
    """The next two, less any whose mode Home offers already."""
    to_come = [step for step in steps if not step.is_done][:2]
    return [step for step in to_come if step.mode is not at_the_top]


def _steps(bests: dict[str, Game], recent: list[RecentGame]) -> list[Step]:
    """The way in, until the player has finished a game that is not for beginners.

    A Daily is no step, since a shared link brings newcomers straight to it.
    """
    finished = {*bests, *(game.mode for game in recent if game.status == Game.Status.FINISHED)}
    modes = [MODES[key] for key in finished & MODES.keys() - {DAILY.key}]
    if not all(mode.for_beginners for mode in modes):
        return []
    if modes:
        return first_steps.present_steps(first_steps.FULL_GAME)
    has_begun = usual_mode(recent) is not None
    return first_steps.present_steps(first_steps.EASY_GAME if has_begun else first_steps.LESSON)


def _workout(player: User | None) -> Workout:
    running = running_drills(player).get(WORKOUT.key) if player else None
    if player and not running and has_finished_today(player, WORKOUT):
        return Workout(gettext("Today's workout is done."), running=None, button=None)
    # Translators: A button on a narrow tile. It starts the day's workout.
    button = drill_button(WORKOUT, gettext("Work out"))
    return Workout(gettext("A few minutes of practice, chosen for you."), running, button)
