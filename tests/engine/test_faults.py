from itertools import combinations
from random import Random

import pytest

from games.engine import (
    DECK,
    MODES,
    BrokenChain,
    Clash,
    ClashingThirds,
    Feature,
    NoPairing,
    paired_up,
    third_card,
)
from tests.engine import oracle
from tests.engine.oracle import cards


def faults(mode, claim, previous=()):
    return MODES[mode].pattern.faults(previous, claim)


def test_a_miss_names_the_feature_that_two_cards_share_and_one_lacks():
    two_striped_one_open = cards("0010 1120 2210")
    assert faults("classic", two_striped_one_open) == (Clash(Feature.SHADING, shared=1, odd=2),)


def test_every_clashing_feature_is_named_and_no_other():
    random = Random(1)
    for _ in range(2000):
        claim = tuple(random.sample(DECK, 3))
        columns = zip(*map(oracle.features, claim), strict=True)
        assert faults("classic", claim) == tuple(
            Clash(feature, shared=max(column, key=column.count), odd=min(column, key=column.count))
            for feature, column in zip(Feature, columns, strict=True)
            if len(set(column)) == 2
        )


@pytest.mark.parametrize(
    ("claim", "used"), [("1000 1001 1002", 0), ("0000 0001 1000", 2), ("0000 0001 0002", 3)]
)
def test_a_chain_miss_says_how_many_previous_cards_it_used(claim, used):
    assert faults("chain", cards(claim), cards("0000 0001 0002")) == (BrokenChain(used),)


def test_a_chain_miss_with_one_previous_card_is_explained_as_a_plain_miss():
    explained = faults("chain", cards("0000 1000 2001"), cards("0000 0001 0002"))
    assert explained == (Clash(Feature.COLOUR, shared=0, odd=1),)


def test_the_first_set_of_a_chain_needs_no_link():
    assert faults("chain", cards("1000 1001 1002")) == ()


def test_a_ghost_miss_names_the_features_whose_values_do_not_sum_to_a_multiple_of_three():
    random = Random(1)
    for _ in range(500):
        claim = tuple(random.sample(DECK, 6))
        columns = zip(Feature, zip(*map(oracle.features, claim), strict=True), strict=True)
        at_fault = tuple(feature for feature, column in columns if sum(column) % 3)
        assert faults("ghost", claim) == ((ClashingThirds(at_fault),) if at_fault else ())


def test_an_ultra_miss_gives_the_closest_third_cards():
    assert faults("ultra", cards("0000 2220 1010 1211")) == (NoPairing(cards("1110 1112")),)


def test_four_cards_have_a_fault_exactly_when_they_are_no_ultra():
    fours = list(combinations(Random(2).sample(DECK, 15), 4))
    faultless = [four for four in fours if not faults("ultra", four)]
    assert faultless == [four for four in fours if oracle.is_ultra(*four)]
    assert faultless


def test_an_ultra_is_paired_up_so_that_its_pairs_need_the_same_card():
    ultras = [
        four for four in combinations(Random(2).sample(DECK, 15), 4) if oracle.is_ultra(*four)
    ]
    assert ultras
    for ultra in ultras:
        a, b, c, d = paired_up(ultra)
        assert ({a, b, c, d}, third_card(a, b)) == (set(ultra), third_card(c, d))
