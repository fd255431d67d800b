from collections import Counter
from itertools import islice, permutations, product
from random import Random

from games.engine import DECK, shuffled
from games.engine.shuffling import draw, seeded


def test_every_order_comes_from_exactly_one_sequence_of_random_numbers():
    def shuffle_by(numbers):
        script = iter(numbers)
        return shuffled(range(6), lambda bound: next(script))

    sequences = product(*(range(bound) for bound in (6, 5, 4, 3, 2, 1)))
    assert sorted(map(shuffle_by, sequences)) == list(permutations(range(6)))


def test_each_card_is_drawn_from_all_that_remain():
    bounds = []
    shuffled(DECK, lambda bound: bounds.append(bound) or 0)
    assert bounds == list(range(81, 0, -1))


def test_drawing_three_cards_costs_three_random_numbers():
    bounds = []
    list(islice(draw(DECK, lambda bound: bounds.append(bound) or 0), 3))
    assert bounds == [81, 80, 79]


def test_a_shuffle_keeps_every_card_and_leaves_its_input_alone():
    deck = list(DECK)
    result = shuffled(deck, Random(1).randrange)
    assert sorted(result) == deck == list(range(81))
    assert list(result) != deck


def test_a_seeded_source_depends_on_its_seed_and_turn_alone():
    order = shuffled(DECK, seeded(1, 23))
    assert order == shuffled(DECK, seeded(1, 23))
    for seed, turn in [(2, 23), (1, 24), (12, 3)]:
        assert order != shuffled(DECK, seeded(seed, turn))


def test_a_seeded_source_is_uniform():
    randbelow = seeded(7, 0)
    counts = Counter(randbelow(69) for _ in range(69 * 200))
    assert sorted(counts) == list(range(69))
    # Chi-squared with 68 degrees of freedom passes 110 once in a thousand times.
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 110
