from collections import Counter
from random import Random

import pytest

from games.engine import (
    Feature,
    differing_features,
    disguised,
    find_sets,
    third_card,
    values_of,
)
from games.training.boards import feature_boards, third_card_board


@pytest.mark.parametrize("size", [6, 9, 12])
@pytest.mark.parametrize("feature", Feature)
def test_the_feature_differs_in_15_of_20_boards_with_one_set_each(feature, size):
    boards = feature_boards(20, size, feature, Random(size))

    assert {len(set(board)) for board in boards} == {size}
    assert {len(find_sets(board)) for board in boards} == {1}
    assert sum(feature in differing_features(find_sets(board)[0]) for board in boards) == 15


def test_neither_a_boards_place_nor_a_slot_gives_the_set_away():
    random = Random(1)
    same_at, slots = set(), Counter()
    for _ in range(50):
        for turn, board in enumerate(feature_boards(20, 9, Feature.SHAPE, random)):
            (cards,) = find_sets(board)
            slots.update(map(board.index, cards))
            if Feature.SHAPE not in differing_features(cards):
                same_at.add(turn)

    assert same_at == set(range(20))
    assert max(slots.values()) < 1.3 * min(slots.values())


def test_a_third_card_hides_among_near_misses_and_is_not_the_most_typical():
    random = Random(2)
    for _ in range(200):
        first, second, *options = third_card_board(random)

        assert len({first, second, *options}) == 8
        assert third_card(first, second) in options
        distances = [
            sorted(
                sum(a != b for a, b in zip(values_of(card), values_of(other), strict=True))
                for other in options
            )
            for card in options
        ]
        assert distances == [[0, 1, 1, 2, 2, 3]] * 6


def test_a_disguised_third_card_board_still_gives_its_pair_first():
    random = Random(4)
    for _ in range(50):
        first, second, *options = disguised(third_card_board(random), random.randrange)

        assert third_card(first, second) in options
