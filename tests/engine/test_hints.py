"""The parts of the method that hints and drills rest on."""

from hypothesis import given
from hypothesis import strategies as st

from games.engine import DECK, Feature, find_sets, third_card, values_of
from games.engine.method import narrowing, needs

boards = st.lists(st.sampled_from(DECK), min_size=9, max_size=15, unique=True).map(tuple)


@given(boards)
def test_a_narrowing_can_lead_to_any_one_set_that_is_left(board):
    for wanted in find_sets(board):
        narrowed = narrowing(board, [wanted])
        assert set(narrowed.claim) == set(wanted) <= set(narrowed.look) < set(board)


@given(boards)
def test_what_a_pair_needs_narrows_the_options_to_its_third_card(board):
    pair, third = board[:2], third_card(*board[:2])
    steps = list(needs(pair, tuple({*board[2:], third})))
    assert sorted(step.feature for step in steps) == list(Feature)
    assert steps[-1].look == (third,)
    for step in steps:
        a, b = (values_of(card)[step.feature] for card in pair)
        assert step.value == values_of(third)[step.feature]
        assert step.is_shared == (a == b)
