"""The study with fewer players and looks, on a seed of its own, held to the same targets."""

import pytest

from .study.table import Study


@pytest.fixture
def study():
    return Study(seed=7, players=40, pool_games=150, every=8)


def missed(rows):
    return [row for row in rows if row.is_missed]


def test_a_halved_weight_is_named(study):
    assert not missed(study.naming())


def test_no_weakness_is_made_up(study):
    assert not missed(study.false_naming())


def test_stated_costs_are_near_the_true_ones(study):
    feature, little_in_common = study.costs()
    assert not feature.is_missed
    assert little_in_common.result < 0.3


def test_no_gain_is_made_up(study):
    assert not missed(study.false_gains())


def test_a_weakness_that_goes_is_seen_to_go(study):
    not_there, gain = study.gains()
    assert not not_there.is_missed
    assert gain.result > 0


def test_luck_explains_some_of_the_spread_and_calls_few_finds_slow(study):
    narrowing, slow = study.luck()
    assert narrowing.result > 0.03
    assert 0.02 < slow.result < 0.1
