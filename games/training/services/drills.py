"""Building a drill for one player, and dealing it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from django.utils.translation import gettext

from accounts.locks import locked
from accounts.models import User
from games.engine import Cards, Feature, Mode, disguised
from games.engine.building import third_card_board
from games.errors import Refused
from games.models import Game
from games.occasions import Deal
from games.services.lifecycle import Consent, new_game
from games.training import boards
from games.training.coach.diagnosis import Diagnosis
from games.training.models import FEATURE, GROUP, RETRY, THIRD, UNLIKE, WORKOUT, Drill, SlowBoard
from games.training.selectors.drills import next_board_size
from games.training.selectors.focuses import DRILL_FOR, diagnosis_of
from games.training.selectors.queue import due_boards

from . import queue

SEARCH_BOARDS = 20
THIRD_CARDS = 30
MOST_RETRIED = 10
RETRIED_FROM_A_GAME = 5
WORKOUT_BOARDS = 20
WORKOUT_RETRIED = 4
# The drill that the player needs most gets the rest of a workout's boards.
WORKOUT_FEWEST_OF_A_DRILL = 3
# In the order in which the method uses them.
_WORKOUT_PARTS = (THIRD, GROUP, UNLIKE, FEATURE)


class NothingDue(Refused):
    """No board waits to be retried."""


@dataclass
class Plan:
    """A drill's boards as they are added, with its unsaved row."""

    player: User
    random: Random
    mode: Mode = RETRY
    feature: Feature | None = None
    drill: Drill = field(default_factory=Drill)
    script: list[Cards] = field(default_factory=list)

    def add_retries(self, slow: list[SlowBoard]) -> None:
        for board in self.random.sample(slow, len(slow)):
            self._add(disguised(board.cards, self.random.randrange), board)

    def add_fresh(self, part: Mode, count: int) -> None:
        """Add new boards of one drill."""
        first_turn = len(self.script)
        for board in _FRESH_BOARDS[part](self, count):
            self._add(board)
        if part in (GROUP, UNLIKE):
            self.drill.method_turns[part.key] = list(range(first_turn, len(self.script)))

    def _add(self, board: Cards, retried: SlowBoard | None = None) -> None:
        self.script.append(board)
        self.drill.retried.append(retried.pk if retried else None)

    @cached_property
    def diagnosis(self) -> Diagnosis | None:
        return diagnosis_of(self.player)

    def board_size(self) -> int:
        """One size serves the whole drill."""
        self.drill.board_size = self.drill.board_size or next_board_size(self.player, self.mode)
        return self.drill.board_size


def _feature_boards(plan: Plan, count: int) -> list[Cards]:
    """They train the chosen feature, or else the player's weakness, or else all four."""
    diagnosis, feature = plan.diagnosis, plan.feature
    if diagnosis and diagnosis.weakness is not None and feature in (None, diagnosis.weakness):
        feature = diagnosis.weakness
        plan.drill.named_gap = diagnosis.race.gap(feature).value
    plan.drill.feature = feature
    return boards.feature_boards(count, plan.board_size(), feature, plan.random)


_FRESH_BOARDS: dict[Mode, Callable[[Plan, int], list[Cards]]] = {
    FEATURE: _feature_boards,
    GROUP: lambda plan, count: boards.group_boards(count, plan.board_size(), plan.random),
    UNLIKE: lambda plan, count: boards.unlike_boards(count, plan.board_size(), plan.random),
    THIRD: lambda plan, count: [third_card_board(plan.random) for _ in range(count)],
}


def workout_mix(count: int, needed: Mode | None) -> dict[Mode, int]:
    """How many of a workout's fresh boards come from each drill. With no need, the mix is even."""
    parts = _WORKOUT_PARTS
    if needed is None:
        return {part: len(range(place, count, len(parts))) for place, part in enumerate(parts)}
    mix = dict.fromkeys(parts, WORKOUT_FEWEST_OF_A_DRILL)
    mix[needed] += count - sum(mix.values())
    return mix


def _needed_drill(plan: Plan) -> Mode | None:
    """The one that trains the chosen feature, or else what the coach advises."""
    if plan.feature is not None:
        return FEATURE
    if plan.diagnosis is None:
        return None
    advice = plan.diagnosis.advice
    return FEATURE if isinstance(advice, Feature) else DRILL_FOR[advice]


def _add_workout(plan: Plan) -> None:
    due = list(due_boards(plan.player)[:WORKOUT_RETRIED])
    needed = _needed_drill(plan)
    plan.drill.emphasis = needed.key if needed else ""
    for part, count in workout_mix(WORKOUT_BOARDS - len(due), needed).items():
        plan.add_fresh(part, count)
    plan.add_retries(due)


def plan_drill(player: User, mode: Mode, feature: Feature | None, random: Random) -> Plan:
    queue.catch_up(player)
    plan = Plan(player, random, mode, feature)
    if mode is WORKOUT:
        _add_workout(plan)
    elif mode is RETRY:
        plan.add_retries(list(due_boards(player)[:MOST_RETRIED]))
    else:
        plan.add_fresh(mode, THIRD_CARDS if mode is THIRD else SEARCH_BOARDS)
    return plan


def plan_retry_of(game: Game, random: Random) -> Plan:
    """The slowest boards of one ended game, whether or not they are due."""
    queue.catch_up(game.player)
    plan = Plan(game.player, random)
    plan.add_retries(queue.queue_slowest(game, RETRIED_FROM_A_GAME))
    return plan


def deal_drill(plan: Plan, mode: Mode, consent: Consent | None = None) -> Game:
    """Deal it face down, as `new_game` does."""
    if not plan.script:
        raise NothingDue(gettext("No board is waiting to be tried again."))
    with locked(plan.player.pk):
        game = new_game(plan.player, mode, deal=Deal((), 0, tuple(plan.script)), consent=consent)
        plan.drill.game = game
        plan.drill.save()
    return game
