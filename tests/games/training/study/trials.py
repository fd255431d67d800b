"""What the coach tells one simulated player, set beside the truth about them."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games.engine import MISS_PENALTY_MS, Feature
from games.training.coach.diagnosis import diagnose, luck_of
from games.training.coach.progress import Progress, judge
from games.training.coach.race import fit
from games.training.coach.topics import Habit, Topic

GAMES_TO_NAME = 20
GAMES_TO_COST = 50
GAMES_TO_JUDGE = 40
GAINS = {Progress.SMALLER, Progress.GONE}
NO_LONGER_WEAK = {Progress.EVEN, Progress.GONE}
_TAKES = 4


def is_named(player, pool):
    return diagnose(player.play(pool, GAMES_TO_NAME)).weakness == player.feature


def advice_for(player, pool):
    diagnosis = diagnose(player.play(pool, GAMES_TO_NAME))
    return diagnosis and diagnosis.advice


def planted(player, topic, pool):
    """The player with a habit, or their own feature, made clearly their largest cost."""
    match topic:
        case Habit.UNLIKE:
            return replace(player, likeness=0.4)
        case Habit.LONG:
            # A strong liking for similar sets would cost as much.
            return replace(player, blanks=0.3, likeness=max(player.likeness, 0.72))
        case Habit.MISSES:
            # Penalties that add three fifths to their time.
            pace_ms = replace(player, interrupted=0).play(pool, GAMES_TO_NAME, take=1).ms.mean()
            return replace(player, misses=0.6 * pace_ms / MISS_PENALTY_MS)
        case _:
            return replace(player, weight=0.3)


def changes_of_advice(player, pool):
    """The share of their games after which the advice changes, if they never drill."""
    life = player.play(pool, GAMES_TO_JUDGE)
    told = [diagnose(life[life.game < games]).advice for games in range(10, GAMES_TO_JUDGE + 1)]
    return np.mean([one is not other for one, other in pairwise(told)])


def is_ever_named(player, pool, every):
    """Whether any feature is named, for someone who looks after `every` so many games."""
    life = player.play(pool, GAMES_TO_COST)
    looks = (diagnose(life[life.game < games]) for games in range(GAMES_TO_COST, 0, -every))
    return any(look and look.weakness is not None for look in looks)


def true_cost_ms(player, pool, **mended):
    """What each find would gain if the player were mended, on the same boards and dice."""

    def pace_ms(one):
        return np.mean([one.play(pool, GAMES_TO_COST, take).ms.mean() for take in range(_TAKES)])

    return pace_ms(player) - pace_ms(replace(player, **mended))


def feature_cost_error(player, pool):
    stated = diagnose(player.play(pool, GAMES_TO_COST)).costs[player.feature].ms
    return abs(stated / true_cost_ms(player, pool, weight=1) - 1)


def little_in_common_error(player, pool):
    """Against halving their liking for similar sets."""
    stated = diagnose(player.play(pool, GAMES_TO_COST)).costs[Habit.UNLIKE].ms
    halved = {"likeness": player.likeness**0.5, "pop_out": player.pop_out**0.5}
    return abs(stated / max(1, true_cost_ms(player, pool, **halved)) - 1)


class Pick(NamedTuple):
    topic: Topic
    named_gap: float | None


def coachs_pick(player, before):
    """The feature that looks worst, as if it had been named however weak the evidence was."""
    race = fit(before)
    worst = max(Feature, key=lambda feature: race.gap(feature).value)
    return Pick(worst, race.gap(worst).value)


def own_pick(player, before):
    return Pick(player.feature, None)


def pick_of(habit):
    return lambda player, before: Pick(habit, None)


def verdicts(player, pool, pick, every):
    """All that they are told, if they pick a topic and then look after `every` so many games."""
    last = GAMES_TO_NAME + GAMES_TO_JUDGE
    life = player.play(pool, last)
    topic, named_gap = pick(player, life[life.game < GAMES_TO_NAME])
    since = life[life.game >= GAMES_TO_NAME]
    looks = range(last, GAMES_TO_NAME, -every)
    return {judge(topic, since[since.game < games], named_gap) for games in looks}


def try_luck(player, pool):
    """How much smaller the spread of game times is once the boards' luck is taken off.

    On games that the fit has not seen. No allowance could explain an interruption.
    """
    player = replace(player, interrupted=0)
    race = fit(player.play(pool, GAMES_TO_COST))
    life = player.play(pool, GAMES_TO_COST, take=1)
    games = [life[life.game == game] for game in range(GAMES_TO_COST)]
    lucks = [luck_of(game, race) for game in games]
    times = np.array([game.ms.sum() for game in games])
    allowed = times - [luck.extra_ms for luck in lucks]
    return 1 - allowed.std() / times.std()
