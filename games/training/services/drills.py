"""Building a drill for one player, and dealing it."""

from dataclasses import dataclass, field
from random import Random

from django.utils.translation import gettext

from accounts.locks import locked
from accounts.models import User
from games.engine import Cards, Feature, Mode, disguised
from games.errors import Refused
from games.models import Game
from games.occasions import Deal
from games.services.lifecycle import Consent, new_game
from games.training import boards
from games.training.models import FEATURE, RETRY, THIRD, WORKOUT, Drill, SlowBoard
from games.training.selectors.drills import next_board_size
from games.training.selectors.focuses import weakness_of
from games.training.selectors.queue import due_boards

from . import queue

FEATURE_BOARDS = 20
THIRD_CARDS = 30
MOST_RETRIED = 10
RETRIED_FROM_A_GAME = 5
# A workout has these, and one-set boards for the rest. Retried boards take their places.
WORKOUT_BOARDS = 20
WORKOUT_RETRIED = 4
WORKOUT_THIRD_CARDS = 4


class NothingDue(Refused):
    """No board waits to be retried."""


@dataclass
class Plan:
    """A drill's boards as they are added, with its unsaved row."""

    player: User
    random: Random
    feature: Feature | None = None
    drill: Drill = field(default_factory=Drill)
    script: list[Cards] = field(default_factory=list)

    def add_retries(self, slow: list[SlowBoard]) -> None:
        for board in self.random.sample(slow, len(slow)):
            self._add(disguised(board.cards, self.random.randrange), board)

    def add_one_set_boards(self, count: int) -> None:
        """They train the chosen feature, or else the player's weakness, or else all four."""
        weakness = weakness_of(self.player)
        feature = weakness.feature if weakness and self.feature is None else self.feature
        size = next_board_size(self.player)
        self.drill.feature, self.drill.board_size = feature, size
        self.drill.named_gap = weakness.gap if weakness and weakness.feature == feature else None
        for board in boards.feature_boards(count, size, feature, self.random):
            self._add(board)

    def add_third_cards(self, count: int) -> None:
        for _ in range(count):
            self._add(boards.third_card_board(self.random))

    def _add(self, board: Cards, retried: SlowBoard | None = None) -> None:
        self.script.append(board)
        self.drill.retried.append(retried.pk if retried else None)


def _feature(plan: Plan) -> None:
    plan.add_one_set_boards(FEATURE_BOARDS)


def _retry(plan: Plan) -> None:
    plan.add_retries(list(due_boards(plan.player)[:MOST_RETRIED]))


def _third(plan: Plan) -> None:
    plan.add_third_cards(THIRD_CARDS)


def _workout(plan: Plan) -> None:
    plan.add_third_cards(WORKOUT_THIRD_CARDS)
    due = list(due_boards(plan.player)[:WORKOUT_RETRIED])
    plan.add_one_set_boards(WORKOUT_BOARDS - WORKOUT_THIRD_CARDS - len(due))
    plan.add_retries(due)


_BUILDERS = {WORKOUT: _workout, FEATURE: _feature, RETRY: _retry, THIRD: _third}


def plan_drill(player: User, mode: Mode, feature: Feature | None, random: Random) -> Plan:
    queue.catch_up(player)
    plan = Plan(player, random, feature)
    _BUILDERS[mode](plan)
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
