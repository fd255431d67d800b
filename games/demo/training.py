"""Simulated players who train. The real coach reads their games and plans their drills."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import cache, partial
from itertools import cycle
from random import Random

from django.utils import timezone

from accounts.models import User
from games import days
from games.engine import MODES, Feature, Mode, disguised
from games.models import Game
from games.training.models import FEATURE, GROUP, RETRY, THIRD, UNLIKE, WORKOUT
from games.training.occasion import Drilling
from games.training.services import queue
from games.training.services.drills import Plan, plan_drill

from .careers import MARGIN, WEAK_WEIGHT, Career, first_skill, in_batches, save, start_times
from .simulation import Records, simulate

# The coach has enough games to name a weakness by then.
_GAMES_BEFORE_TRAINING = 25
_DRILL_SHARE = 0.2
# Training pays off between these shares of a player's drills. The coach only sees a gain that
# comes after the first games since the advice.
_GAIN_BEGINS, _GAIN_ENDS = 0.25, 0.5
# Each feature that differs makes a set this much as easy to see, before training and after it.
_UNTRAINED_WEIGHT, _TRAINED_WEIGHT = 0.5, 0.9
_LONGEST_STREAK = 7
_SHOW_ME_RATE = 0.015
# This keeps most drills within the three minutes that they are built for.
_DRILL_PACE = 0.6


class Story(Enum):
    LOSES_A_WEAKNESS = auto()
    """Training works: they also learn to see sets with little in common."""

    KEEPS_A_WEAKNESS = auto()
    HAS_NO_WEAKNESS = auto()


def add_trainee_games(player: User, games: int, story: Story, random: Random) -> Iterator[int]:
    """Give a new player a history, with drills if it is long enough. They count among `games`."""
    usual_weight, weak = random.uniform(0.7, 0.95), random.choice(list(Feature))
    starts, drills = _schedule(games, random)

    def weights(drills_done: int) -> tuple[float, ...]:
        done = drills_done / max(1, len(drills))
        learnt = min(1, max(0, (done - _GAIN_BEGINS) / (_GAIN_ENDS - _GAIN_BEGINS)))
        left = {
            Story.LOSES_A_WEAKNESS: 1 - learnt,
            Story.KEEPS_A_WEAKNESS: 1,
            Story.HAS_NO_WEAKNESS: 0,
        }[story]
        weight = usual_weight
        if story is Story.LOSES_A_WEAKNESS:
            weight = _UNTRAINED_WEIGHT + learnt * (_TRAINED_WEIGHT - _UNTRAINED_WEIGHT)
        return tuple(weight * (WEAK_WEIGHT**left if one is weak else 1) for one in Feature)

    skill = replace(first_skill(random), weights=weights(0), races=True)
    career, drills_done = Career(player, list(MODES.values()), skill, random), 0
    for batch in in_batches(starts):
        # Planning reads the saved games, which change only between batches.
        planned = cache(partial(plan_drill, player, feature=None, random=random))
        records = Records()
        for start in batch:
            if start in drills:
                _drill(career, drills[start], planned, start, records)
                drills_done += 1
                career.skill = replace(skill, weights=weights(drills_done))
            else:
                career.play(start, records)
        save(player, records)
        if records.drills:
            _backdate_queue(player, batch[0])
        yield len(records.games)
    queue.catch_up(player)


def _schedule(games: int, random: Random) -> tuple[list[datetime], dict[datetime, Mode]]:
    """When each game starts, and which of them are drills. It ends with a streak of workouts."""
    untrained = max(_GAMES_BEFORE_TRAINING, games // 3)
    count = round(max(0, games - untrained) * _DRILL_SHARE)
    streak = min(count // 3, random.randint(2, _LONGEST_STREAK))
    latest = timezone.now() - MARGIN
    workouts = {latest - ago * days.DAY: WORKOUT for ago in range(streak)}
    starts = start_times(games - streak, random)
    chosen = sorted(random.sample(starts[untrained:], count - streak))
    drills = dict(zip(chosen, cycle((FEATURE, RETRY, UNLIKE, GROUP, THIRD, WORKOUT))))
    return sorted([*starts, *workouts]), drills | workouts


def _drill(
    career: Career, mode: Mode, planned: Callable[[Mode], Plan], start: datetime, records: Records
) -> None:
    if not planned(mode).script:
        mode = THIRD
    plan, random = planned(mode), career.random
    game = Game(
        player=career.player,
        mode=mode.key,
        occasion=Drilling.key,
        practice=True,
        deck=(),
        seed=0,
        script=tuple(disguised(board, random.randrange) for board in plan.script),
    )
    drill = copy(plan.drill)
    drill.game = game
    records.drills.append(drill)
    skill = career.current_skill
    skill = replace(skill, find_ms=skill.find_ms * _DRILL_PACE, hint_rate=_SHOW_ME_RATE)
    simulate(game, start, skill, random, records)


def _backdate_queue(player: User, planned_at: datetime) -> None:
    """Planning queued new boards as due today, and a retry before its day would not count."""
    new = player.slow_boards.filter(due_on=days.today(), solves=0)
    new.update(due_on=days.day_of(planned_at))
