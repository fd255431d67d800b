"""The published odds of the game, against seeded simulations."""

from itertools import islice
from math import sqrt
from random import Random

import pytest

from games.engine import DECK, deal, find_sets, shuffled
from games.engine.shuffling import draw

# A group stays with one worker, so the Classic games are played once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("figures")]


def simulate(mode, games):
    """The largest and the last board size of each game, taking a random set every turn."""
    random = Random(2026)
    sizes = []
    for _ in range(games):
        table = deal(shuffled(DECK, random.randrange), mode)
        largest = len(table.cards)
        while not table.is_over:
            table = table.claim(random.choice(table.sets))
            largest = max(largest, len(table.cards))
        sizes.append((largest, len(table.cards)))
    return sizes


def assert_share(outcomes, expected):
    """Allows three standard errors."""
    error = sqrt(expected * (1 - expected) / len(outcomes))
    assert sum(outcomes) / len(outcomes) == pytest.approx(expected, abs=3 * error)


@pytest.fixture(scope="module")
def classic():
    return simulate("classic", 6000)


def test_one_fresh_board_in_31_has_no_set():
    randbelow = Random(2026).randrange
    boards = (islice(draw(DECK, randbelow), 12) for _ in range(50_000))
    assert_share([not find_sets(board) for board in boards], 0.032302)


def test_under_a_third_of_games_never_need_fifteen_cards(classic):
    assert_share([largest == 12 for largest, _ in classic], 0.314)


def test_three_games_in_200_reach_eighteen_cards(classic):
    assert_share([largest >= 18 for largest, _ in classic], 0.015)


def test_about_one_game_in_80_clears_the_deck(classic):
    assert_share([left == 0 for _, left in classic], 0.012)


def test_no_game_ends_with_three_cards(classic):
    endings = {left for _, left in classic}
    assert {0, 6, 9, 12} <= endings
    assert 3 not in endings


def test_about_one_chain_game_in_350_passes_21_cards():
    assert_share([largest > 21 for largest, _ in simulate("chain", 6000)], 1 / 350)
