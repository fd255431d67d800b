"""Each board shows what its lesson says of it, by a plain search of every three cards."""

from collections import Counter
from itertools import combinations

import pytest

from games.engine import Feature, is_set, values_of
from games.learning import boards


def sets_among(cards):
    return [set(three) for three in combinations(cards, 3) if is_set(*three)]


def one_biggest_group(cards):
    sizes = Counter((feature, values_of(card)[feature]) for card in cards for feature in Feature)
    ((feature, value), most), (_, next_most) = sizes.most_common(2)
    assert most > next_most
    return feature, {card for card in cards if values_of(card)[feature] == value}


@pytest.mark.parametrize("board", boards.THIRD_CARD)
def test_one_card_on_offer_completes_the_pair(board):
    assert [card for card in board.offered if is_set(*board.pair, card)] == [board.third]
    assert not set(board.pair) & set(board.offered)


@pytest.mark.parametrize("table", boards.BIGGEST_GROUP)
def test_the_only_set_lies_in_the_one_biggest_group(table):
    [only] = sets_among(table.cards)
    assert len(table.cards) == 12
    assert only <= one_biggest_group(table.cards)[1]


@pytest.mark.parametrize("table", boards.ACROSS)
def test_the_only_set_lies_across_the_groups_and_the_smallest_is_one_card(table):
    [only] = sets_among(table.cards)
    feature, _ = one_biggest_group(table.cards)
    assert len({values_of(card)[feature] for card in only}) == 3
    assert sorted(Counter(values_of(card)[feature] for card in table.cards).values()) == [1, 4, 7]


@pytest.mark.parametrize("board", boards.NEW_CARDS)
def test_every_set_after_the_find_has_a_new_card(board):
    sets = sets_among(board.after.cards)
    assert (len(board.before.cards), len(board.after.cards), len(board.new)) == (12, 12, 3)
    assert sets
    assert all(one & set(board.new) for one in sets)
