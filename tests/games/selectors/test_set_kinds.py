import pytest

from games.engine import Feature, get_mode, parse_code
from games.selectors.set_kinds import ByCount, ByFeature, set_kinds
from games.selectors.stats import personal_stats
from tests.games.selectors.histories import choices_of, simulated


def cards(codes):
    return tuple(map(parse_code, codes.split()))


BY_COLOUR = cards("0000 0001 0002")
BY_NUMBER = cards("0110 1110 2110")
BY_ALL = cards("0000 1111 2222")


def test_chance_is_the_share_of_each_boards_sets_that_are_of_the_kind():
    kinds = set_kinds(
        choices_of(
            [
                (BY_COLOUR, (BY_COLOUR, BY_NUMBER, BY_ALL), 1000),
                (BY_NUMBER, (BY_NUMBER, BY_ALL), 4000),
                (BY_ALL, (BY_ALL,), 9000),
            ]
        )
    )

    one, four = kinds.by_count
    assert (one.trait, one.taken, one.median_ms) == (ByCount(1), 2, 2500)
    assert one.expected == pytest.approx(2 / 3 + 1 / 2)
    assert (four.trait, four.taken) == (ByCount(4), 1)
    colour = {kind.trait: kind for kind in kinds.by_feature}[ByFeature(Feature.COLOUR, True)]
    assert (colour.taken, colour.median_ms) == (2, 5000)
    assert colour.expected == pytest.approx(2 / 3 + 1 / 2 + 1)


def test_junior_lists_nothing_about_shading(player, clock):
    simulated(player, 5, "junior")
    kinds = personal_stats(player, get_mode("junior"), None).set_kinds
    assert [kind.trait.differing for kind in kinds.by_count] == [1, 2, 3]
    assert {kind.trait.feature for kind in kinds.by_feature} == set(Feature) - {Feature.SHADING}
