from collections import Counter
from itertools import combinations, permutations

import pytest

from games.engine import (
    DECK,
    Feature,
    NotACard,
    code_of,
    differing_features,
    find_sets,
    is_set,
    parse_code,
    third_card,
    values_of,
)
from tests.engine import oracle


def test_a_card_is_its_code_read_in_base_three():
    assert [int(code_of(card), 3) for card in DECK] == list(range(81))
    assert [parse_code(code_of(card)) for card in DECK] == list(range(81))


def test_a_code_gives_number_shape_shading_and_colour_in_that_order():
    values = values_of(parse_code("2210"))
    order = (Feature.NUMBER, Feature.SHAPE, Feature.SHADING, Feature.COLOUR)
    assert [values[feature] for feature in order] == [2, 2, 1, 0]


@pytest.mark.parametrize(
    "code", ["", "012", "01201", "0123", " 012", "+012", "0_12", "0012\n", "00\x002", "\u0660" * 4]
)
def test_a_malformed_code_is_not_a_card(code):
    with pytest.raises(NotACard, match="four digits"):
        parse_code(code)


@pytest.mark.parametrize("value", [-1, 81, "0000", 1.0, None])
def test_a_value_outside_the_deck_is_not_a_card(value):
    with pytest.raises(NotACard):
        third_card(0, value)
    with pytest.raises(NotACard):
        is_set(0, 1, value)
    with pytest.raises(NotACard):
        find_sets([0, value])


def test_the_set_test_agrees_with_the_oracle_on_every_triple():
    assert [triple for triple in combinations(DECK, 3) if is_set(*triple)] == oracle.sets(DECK)


def test_the_third_card_agrees_with_the_oracle_on_every_pair():
    for a, b in permutations(DECK, 2):
        assert third_card(a, b) == oracle.third(a, b)


@pytest.mark.parametrize("cards", [(5, 5, 5), (5, 5, 6), (5, 6, 5), (6, 5, 5)])
def test_a_repeated_card_makes_no_set(cards):
    assert not is_set(*cards)


def test_finding_sets_ignores_a_repeated_card():
    assert find_sets([2, 0, 1, 0, 2]) == ((0, 1, 2),)


def test_the_deck_has_1080_sets_and_40_through_each_card():
    sets = find_sets(DECK)
    assert len(sets) == len(set(sets)) == 1080
    assert Counter(card for found in sets for card in found) == dict.fromkeys(DECK, 40)


def test_sets_by_their_number_of_differing_features_match_the_known_counts():
    counts = Counter(len(differing_features(found)) for found in find_sets(DECK))
    assert counts == {1: 108, 2: 324, 3: 432, 4: 216}


def test_the_richest_board_has_fourteen_sets():
    found = find_sets(oracle.RICHEST_12)
    assert len(found) == 14
    assert sorted(found) == oracle.sets(oracle.RICHEST_12)


def test_twenty_cards_can_lack_a_set_and_any_further_card_makes_one():
    assert find_sets(oracle.SETLESS_20) == ()
    for card in set(DECK) - set(oracle.SETLESS_20):
        assert find_sets((*oracle.SETLESS_20, card))
