from dataclasses import replace

import numpy as np
import pytest

from games.engine import MISS_PENALTY_MS, Feature
from games.engine.cards import KINDS
from games.engine.searches import long_searches
from games.training.coach.diagnosis import FEWEST_FINDS, RECENT_FINDS, diagnose, luck_of
from games.training.coach.progress import Progress, judge
from games.training.coach.race import fit
from games.training.coach.searches import DIFFERS, Searches
from games.training.coach.topics import TOPICS, Habit, cost_of, overruns
from games.training.selectors.evidence import as_searches
from tests.games.selectors.histories import choices_of

from .study.boards import deal_pool
from .study.players import Player

pytestmark = pytest.mark.filterwarnings("error")

SHADING = Feature.SHADING
STEADY = Player.draw(1, feature=SHADING, look_ms=6_000, interrupted=0)
WEAK = replace(STEADY, weight=0.4)


@pytest.fixture(scope="module")
def pool():
    return deal_pool(150, seed=1)


@pytest.fixture(scope="module")
def life(pool):
    return STEADY.play(pool, 50)


def joined(first, second):
    second = replace(second, game=second.game + first.game.max() + 1)
    return Searches(
        *map(np.concatenate, zip(vars(first).values(), vars(second).values(), strict=True))
    )


def test_a_search_counts_its_boards_sets_by_the_features_that_differ():
    colour, other_colour, all_four = (0, 1, 2), (3, 4, 5), (0, 40, 80)
    searches = as_searches(choices_of([(all_four, (colour, other_colour, all_four), 0)]).finds)
    assert DIFFERS[searches.taken].tolist() == [[1, 1, 1, 1]]
    assert (searches.offered @ DIFFERS).tolist() == [[1, 1, 1, 3]]
    assert searches.ms.tolist() == [1]


def test_the_fit_recovers_the_weights_of_a_pure_race(pool):
    dice = np.random.default_rng(0)
    boards = STEADY.play(pool, 150)
    log_weights = np.log([1, 0.8, 0.4, 1.2])
    rates = boards.offered * np.exp(DIFFERS @ log_weights)
    with np.errstate(divide="ignore"):
        seen_ms = 20_000 * dice.exponential(size=rates.shape) / rates
    race = fit(replace(boards, taken=seen_ms.argmin(axis=1), ms=1 + seen_ms.min(axis=1)))
    assert race.log_weights == pytest.approx(log_weights, abs=0.12)


def test_too_few_searches_give_no_diagnosis_and_no_verdict(life):
    for few in (life[:0], life[: FEWEST_FINDS - 1]):
        assert diagnose(few) is None
        assert judge(SHADING, few, 0.7) is Progress.TOO_EARLY
    assert diagnose(life[:FEWEST_FINDS])


def test_an_old_weakness_is_forgotten(pool):
    old, recent = WEAK.play(pool, 100), STEADY.play(pool, 60)[:RECENT_FINDS]
    assert diagnose(old).weakness is SHADING
    assert diagnose(joined(old, recent)).weakness is None


def test_a_costs_range_narrows_with_more_games(pool):
    few, many = (cost_of(SHADING, fit(WEAK.play(pool, games))) for games in (10, 100))
    assert 0 < many.low_ms < many.ms < many.high_ms
    assert many.high_ms - many.low_ms < (few.high_ms - few.low_ms) / 2


def test_a_feature_that_is_seen_readily_costs_nothing(pool):
    assert cost_of(SHADING, fit(replace(STEADY, weight=2).play(pool, 50))) == (0, 0, 0)


def test_an_hour_away_moves_no_cost(pool):
    calm = WEAK.play(pool, 50)
    away_ms = 3_600_000 * (np.arange(len(calm)) == 500)
    before, after = diagnose(calm), diagnose(replace(calm, ms=calm.ms + away_ms))
    assert after.trainable == pytest.approx(before.trainable, rel=0.05)


def test_the_coach_and_the_review_call_the_same_searches_long(life):
    is_long = overruns(life)[0] > 0
    for game in range(50):
        own = life.game == game
        assert set(np.flatnonzero(is_long[own])) == set(long_searches(life.ms[own].tolist()))


def test_a_player_who_sees_all_sets_alike_loses_little_to_those_with_little_in_common(pool):
    life = replace(STEADY, likeness=1, pop_out=1).play(pool, 50)
    assert diagnose(life).costs[Habit.UNLIKE].ms < 0.05 * life.ms.mean()


def test_what_is_being_drilled_leads_until_another_cost_is_clearly_larger(pool):
    calm = replace(STEADY, likeness=1, pop_out=1).play(pool, 50)
    by_game = np.where(calm.game % 2, 0.5, 1.5) / MISS_PENALTY_MS
    long_ms = diagnose(calm).costs[Habit.LONG].ms
    close, far = (replace(calm, misses=share * long_ms * by_game) for share in (0.95, 0.5))
    assert diagnose(close).largest is Habit.LONG
    assert diagnose(close, drilled=Habit.MISSES).advice is Habit.MISSES
    assert diagnose(far, drilled=Habit.MISSES).advice is Habit.LONG


def test_a_gain_among_the_later_games_is_told_whoever_picked_the_feature(pool):
    bad = replace(STEADY, weight=0.2)
    for named_gap in (None, 1.5):
        for after, verdict in (
            (STEADY, Progress.GONE),
            (replace(STEADY, weight=0.5), Progress.SMALLER),
        ):
            since = joined(bad.play(pool, 20), after.play(pool, 40, take=1))
            assert judge(SHADING, since, named_gap) is verdict


def test_a_feature_that_looked_bad_only_when_picked_is_no_gain(life):
    assert judge(SHADING, life, named_gap=2) is Progress.EVEN
    assert judge(SHADING, life, named_gap=None) is Progress.UNCLEAR


def test_a_players_own_boards_are_of_average_luck(life):
    assert luck_of(life, fit(life)).extra_share == pytest.approx(0, abs=1e-9)


def test_boards_with_one_set_are_bad_luck_and_those_with_many_good(life):
    race, sets = fit(life), life.offered.sum(axis=1)
    assert luck_of(life[sets == 1], race).extra_ms > 0 > luck_of(life[sets > 3], race).extra_ms


def test_a_game_with_no_finds_has_no_luck(life):
    assert luck_of(life[:0], fit(life)) == (0, 0)


def only_kind(life, kind):
    taken = np.full(len(life), kind)
    return replace(life, taken=taken, offered=np.eye(KINDS)[taken])


ODD_HISTORIES = {
    "equal times": lambda life: replace(life, ms=np.full(len(life), 5_000.0)),
    "1 ms finds": lambda life: replace(life, ms=np.ones(len(life))),
    "1 ms or a day": lambda life: replace(life, ms=np.where(life.taken % 2, 1, 86_400_000.0)),
    "a feature never taken": lambda life: life[DIFFERS[life.taken, SHADING] == 0],
    "a feature always taken": lambda life: life[DIFFERS[life.taken, SHADING] == 1],
    "one kind on offer": lambda life: only_kind(life, KINDS - 1),
    "one find a game": lambda life: replace(life, game=np.arange(len(life))),
    "one long game": lambda life: replace(life, game=np.zeros(len(life), dtype=int)),
}


@pytest.mark.parametrize("odd", ODD_HISTORIES.values(), ids=ODD_HISTORIES)
def test_an_odd_history_gives_finite_figures(odd, life):
    searches = odd(life)
    diagnosis = diagnose(searches)
    figures = [diagnosis.costs[diagnosis.advice].ms]
    for race in (diagnosis.race, fit(searches[:1]), fit(searches[:3])):
        luck = luck_of(life[:25], race)
        figures += [luck.extra_ms, luck.extra_share]
        figures += [ms for topic in TOPICS for ms in cost_of(topic, race)]
    assert np.isfinite(figures).all()
    verdicts = {judge(topic, searches, 0.7) for topic in TOPICS}
    assert not verdicts & {Progress.SMALLER, Progress.GONE}
