from collections import Counter
from random import Random

from games.engine import DECK, deal, differing_features, disguised, find_sets, seeded, shuffled


def kinds(board):
    return Counter(differing_features(cards) for cards in find_sets(board))


def dailies(count):
    random = Random(3)
    return [deal(shuffled(DECK, random.randrange), "daily", seed=n).cards for n in range(count)]


def places_of_sets(board):
    return {frozenset(map(board.index, cards)) for cards in find_sets(board)}


def test_a_disguise_has_the_same_kinds_of_set_on_other_cards_in_other_places():
    for seed, board in enumerate(dailies(200)):
        masked = disguised(board, seeded(seed, 1))

        assert len(set(masked) - set(board)) == 12
        assert kinds(masked) == kinds(board)
        assert places_of_sets(masked) != places_of_sets(board)


def test_a_board_too_big_for_all_new_cards_shares_as_few_as_it_can():
    two_thirds = DECK[:54]

    masked = disguised(two_thirds, Random(1).randrange)

    assert len(set(masked) & set(two_thirds)) == 27
    assert kinds(masked) == kinds(two_thirds)


def test_the_disguise_of_a_stored_game_never_changes():
    assert disguised(DECK[:12], seeded(2026, 1)) == (36, 29, 42, 27, 43, 38, 39, 44, 41, 37, 40, 28)
