from collections import Counter
from itertools import combinations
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
from games.engine.building import third_card_board
from games.engine.method import Across, Pair, Within, best_split, way_to_a_set
from games.training.boards import feature_boards, group_boards, unlike_boards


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


def only_set(board):
    """By the rule itself: no feature is on just two of the cards."""
    (cards,) = (
        three
        for three in combinations(board, 3)
        if all(len(set(values)) != 2 for values in zip(*map(values_of, three), strict=True))
    )
    return cards


def group_sizes(board):
    """Of every feature, biggest first."""
    counts = Counter(pair for card in board for pair in enumerate(values_of(card)))
    return sorted(counts.values(), reverse=True)


@pytest.mark.parametrize(("size", "lead"), [(6, 1), (9, 2), (12, 2)])
def test_a_group_boards_only_set_lies_in_a_group_that_is_clearly_the_biggest(size, lead):
    groups = set()
    for board in group_boards(150, size, Random(size)):
        cards, biggest = only_set(board), best_split(board).biggest
        first, *later, found = way_to_a_set(board)
        groups.add((biggest.feature, biggest.value))

        assert len(set(board)) == size
        assert set(cards) < set(biggest.cards) < set(board)
        assert len(biggest.cards) >= group_sizes(board)[1] + lead
        assert (first.group, found.look) == (biggest, cards)
        assert all(set(step.look) <= set(biggest.cards) for step in later)
    assert len(groups) == 12


@pytest.mark.parametrize("size", [6, 9, 12])
def test_the_method_finds_an_unlike_boards_only_set_across_the_groups(size):
    for board in unlike_boards(150, size, Random(size)):
        cards = only_set(board)
        *steps, pair, found = way_to_a_set(board)
        stages = [step for step in steps if isinstance(step, Within | Across)]

        assert len(set(board)) == size
        assert len(differing_features(cards)) >= 3
        assert [len(set(cards) & set(group.cards)) for group in best_split(board)] == [1, 1, 1]
        assert (type(stages[-1]), stages[-1].look) == (Across, board)
        assert (type(pair), found.look) == (Pair, cards)


@pytest.mark.parametrize(("size", "hardest"), [(6, 5), (9, 10), (12, 15)])
def test_bigger_unlike_boards_more_often_have_a_set_with_nothing_in_common(size, hardest):
    boards = unlike_boards(20, size, Random(size))

    assert sum(len(differing_features(only_set(board))) == 4 for board in boards) == hardest


@pytest.mark.parametrize("size", [9, 12])
def test_no_card_of_an_unlike_board_is_the_only_one_of_its_kind(size):
    assert min(group_sizes(board)[-1] for board in unlike_boards(100, size, Random(size))) > 1


@pytest.mark.parametrize("size", [9, 12])
@pytest.mark.parametrize("build", [group_boards, unlike_boards])
def test_no_slot_and_no_odd_or_typical_card_gives_the_set_away(build, size):
    slots, hits, by_luck = Counter(), Counter(), 0
    for board in build(500, size, Random(size)):
        (cards,) = find_sets(board)
        among = best_split(board).biggest.cards if build is group_boards else board
        counts = Counter(pair for card in board for pair in enumerate(values_of(card)))
        likeness = {card: sum(map(counts.get, enumerate(values_of(card)))) for card in among}
        slots.update(map(board.index, cards))
        hits.update(pick for pick in (min, max) if pick(among, key=likeness.get) in cards)
        by_luck += 3 / len(among)

    assert max(slots.values()) < 1.5 * min(slots[slot] for slot in range(size))
    assert max(hits.values()) < 1.25 * by_luck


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
