"""The study with fewer players and looks, on a seed of its own, held to the same targets."""

import pytest

from .study.players import SORTS
from .study.table import Study

pytestmark = pytest.mark.slow


@pytest.fixture
def study():
    return Study(seed=7, players=42, pool_games=150, every=8)


def missed(rows):
    return [row for row in rows if row.is_missed]


def test_everybody_gets_advice_and_not_all_the_same(study):
    advised, unlike, long, _ = study.advice()
    assert advised.result == 1
    assert min(unlike.result, long.result) > 0.2


def test_the_largest_cost_leads(study):
    assert not missed(study.leads())


def test_the_advice_is_steady(study):
    assert not missed(study.steadiness())


def test_a_halved_weight_is_named(study):
    assert not missed(study.naming())


def test_no_weakness_is_made_up(study):
    assert not missed(study.false_naming())


def test_stated_costs_are_near_the_true_ones(study):
    study.players *= len(SORTS)
    feature, little_in_common = study.costs()
    assert not feature.is_missed
    racers, long_tailed, _ = little_in_common.by_sort
    assert max(racers, long_tailed) < 0.3


def test_no_gain_is_made_up(study):
    assert not missed(study.false_gains())


def test_a_weakness_that_goes_is_seen_to_go(study):
    not_there, gain = study.gains()
    assert not not_there.is_missed
    assert gain.result > 0


def test_a_habit_that_fades_is_seen_to_fade(study):
    assert all(row.result > 0 for row in study.habit_gains())


def test_luck_explains_some_of_the_spread(study):
    (narrowing,) = study.luck()
    assert narrowing.result > 0.03
