"""The guide, against the oracle and against the method as it is taught."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random
from statistics import fmean

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.engine import DECK, Feature, deal, shuffled
from games.engine.method import (
    Across,
    Found,
    NewCards,
    NoSet,
    Pair,
    Within,
    best_split,
    guide,
    narrowing,
    way_to_a_set,
)
from tests.engine import oracle

boards = st.lists(st.sampled_from(DECK), max_size=21, unique=True).map(tuple)
small_boards = st.lists(st.sampled_from(DECK[:27]), min_size=3, max_size=7, unique=True).map(tuple)


def sets_on(board):
    return sorted(cards for cards in combinations(sorted(board), 3) if oracle.is_set(*cards))


def having(cards, *groups):
    return tuple(
        card
        for card in cards
        if all(oracle.features(card)[group.feature] == group.value for group in groups)
    )


def sizes(cards, feature):
    counts = Counter(oracle.features(card)[feature] for card in cards)
    return sorted((counts[value] for value in range(3)), reverse=True)


@given(boards | small_boards)
@example(oracle.SETLESS_20)
@example(oracle.RICHEST_12)
def test_followed_to_its_end_it_finds_every_set_once(board):
    found = [tuple(sorted(step.look)) for step in guide(board) if isinstance(step, Found)]
    assert sorted(found) == sets_on(board)


@given(boards | small_boards)
@example(oracle.RICHEST_12)
def test_no_step_is_false(board):
    for step, following in pairwise([*guide(board), None]):
        assert step.look == tuple(card for card in board if card in step.look)
        match step:
            case Within(look, group, is_biggest, outer):
                assert look == having(board, *outer, group)
                assert not is_biggest or len(look) == sizes(having(board, *outer), group.feature)[0]
            case Across(look, split, outer):
                assert look == having(board, *outer)
                assert [group.cards for group in split] == [having(look, one) for one in split]
            case Pair(look, pair, third, among):
                assert oracle.is_set(*pair, third)
                assert having([third], among)
                assert (third in board) == (third in look) == isinstance(following, Found)
            case NoSet(look):
                assert not oracle.is_set(*look)


@given(boards.filter(lambda board: len(board) > 1))
def test_it_splits_by_the_biggest_group_and_then_by_the_smallest_third(board):
    choices = [one for one in (sizes(board, feature) for feature in Feature) if one[1]]
    best = max(choices, key=lambda one: (one[0], -one[2]))
    assert [len(group.cards) for group in best_split(board)] == best


def test_it_follows_the_rule_where_knowing_the_answer_would_be_quicker():
    """Four cards are red, and the only set has one card of each colour."""
    board = oracle.cards("0000 0110 1010 2010 1121 2212")
    steps = way_to_a_set(board, new=board[:3])
    assert sets_on(board) == [tuple(sorted(steps[-1].look))] == [oracle.cards("0000 1121 2212")]
    kinds = [type(step) for step in steps]
    assert kinds == [NewCards, Within, Within, NoSet, Across, Pair, Found]
    assert [step.look for step in steps[:2]] == [board[:3], board[:4]]


def test_a_board_with_no_set_has_no_way_to_one():
    assert (way_to_a_set(oracle.SETLESS_20), narrowing(oracle.SETLESS_20)) == ([], None)


@given((boards | small_boards).filter(lambda board: len(board) > 3 and sets_on(board)))
def test_a_narrowing_leaves_cards_out_and_keeps_the_set_that_the_guide_finds(board):
    narrowed = narrowing(board)
    assert set(narrowed.claim) == set(way_to_a_set(board)[-1].look)
    assert set(narrowed.start) <= set(narrowed.claim) <= set(narrowed.look) < set(board)


def checks_in(steps):
    """A check is one pair, or one group of three."""
    return sum(
        isinstance(step, Pair) or (isinstance(step, NoSet | Found) and not isinstance(before, Pair))
        for before, step in pairwise([None, *steps])
    )


def test_it_takes_the_checks_that_the_docs_give():
    random, dealt = Random(2026), []
    for _ in range(100):
        table = deal(shuffled(DECK, random.randrange))
        while not table.is_over:
            dealt += [table.cards] * (len(table.cards) == 12)
            table = table.claim(random.choice(table.sets))
    biggest = fmean(len(best_split(board).biggest.cards) for board in dealt)
    to_first = fmean(checks_in(way_to_a_set(board)) for board in dealt)
    to_all = fmean(checks_in(guide(board)) for board in dealt)
    assert (biggest, to_first, to_all) == pytest.approx((6.6, 2.5, 9.6), abs=0.1)
