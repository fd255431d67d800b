from random import Random

import pytest

from games.engine import MODES, Feature, parse_code
from games.selectors.blind_spots import ByCount, ByFeature, Choice, blind_spots
from tests.games.selectors.choosers import (
    choices,
    diagnoses,
    overlooks_count,
    overlooks_feature,
    unbiased,
)


def cards(codes):
    return tuple(map(parse_code, codes.split()))


BY_COLOUR = cards("0000 0001 0002")
BY_NUMBER = cards("0110 1110 2110")
BY_ALL = cards("0000 1111 2222")


def colour_passed_over(taken, passed):
    """Boards with one set in which the colour differs, and one in which it does not."""
    picks = [BY_COLOUR] * taken + [BY_NUMBER] * passed
    return blind_spots(Choice(pick, (BY_COLOUR, BY_NUMBER), 1000) for pick in picks)


def test_chance_is_the_share_of_each_boards_sets_that_are_of_the_kind():
    spots = blind_spots(
        [
            Choice(BY_COLOUR, (BY_COLOUR, BY_NUMBER, BY_ALL), 1000),
            Choice(BY_NUMBER, (BY_NUMBER, BY_ALL), 4000),
            Choice(BY_ALL, (BY_ALL,), 9000),
        ]
    )

    one, four = spots.by_count
    assert (one.trait, one.taken, one.median_ms) == (ByCount(1), 2, 2500)
    assert (one.expected, one.variance) == pytest.approx((2 / 3 + 1 / 2, 2 / 9 + 1 / 4))
    assert (four.trait, four.taken, four.example) == (ByCount(4), 1, BY_ALL)
    colour = {kind.trait: kind for kind in spots.by_feature}[ByFeature(Feature.COLOUR, True)]
    assert (colour.taken, colour.median_ms) == (2, 5000)
    assert colour.expected == pytest.approx(2 / 3 + 1 / 2 + 1)
    assert spots.finding is None


@pytest.mark.parametrize(
    ("taken", "passed", "is_found"),
    [
        pytest.param(0, 39, False, id="too few choices"),
        pytest.param(0, 40, True, id="just enough choices"),
        pytest.param(34, 66, False, id="z of 3.2"),
        pytest.param(33, 67, True, id="z of 3.4"),
        pytest.param(4800, 5200, False, id="sure but slight"),
    ],
)
def test_a_finding_needs_enough_choices_a_high_z_and_a_real_effect(taken, passed, is_found):
    assert (colour_passed_over(taken, passed).finding is not None) == is_found


def test_boards_with_one_set_prove_nothing():
    assert blind_spots([Choice(BY_COLOUR, (BY_COLOUR,), 1000)] * 1000).finding is None


@pytest.mark.parametrize("feature", Feature)
@pytest.mark.parametrize("differs", [True, False])
def test_a_planted_bias_by_feature_is_diagnosed(feature, differs):
    overlooks = overlooks_feature(feature, when_different=differs)
    assert diagnoses(3, 40, overlooks) == [ByFeature(feature, differs)] * 3


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_planted_bias_by_count_is_diagnosed(count):
    assert diagnoses(3, 60, overlooks_count(count)) == [ByCount(count)] * 3


def test_the_example_is_a_set_of_that_kind_which_was_passed_over():
    overlooks = overlooks_count(4)
    history = list(choices(Random(1), 40, overlooks))

    example = blind_spots(history).finding.example

    assert overlooks(example)
    assert any(example in offered and not overlooks(taken) for taken, offered, _ in history)


def test_unbiased_players_almost_never_get_a_finding():
    assert diagnoses(200, 15, unbiased).count(None) >= 197


@pytest.mark.parametrize("mode", [key for key, mode in MODES.items() if not mode.time_limit_ms])
def test_no_mode_makes_an_unbiased_player_look_biased(mode):
    assert diagnoses(2, 40, unbiased, mode=mode) == [None, None]


def test_junior_lists_nothing_about_shading():
    spots = blind_spots(choices(Random(1), 5, unbiased, mode="junior"))
    assert [kind.trait.differing for kind in spots.by_count] == [1, 2, 3]
    assert {kind.trait.feature for kind in spots.by_feature} == set(Feature) - {Feature.SHADING}
