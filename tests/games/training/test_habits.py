"""Simulated players on the engine's boards: which of them are told that they overlook cards."""

from functools import cache
from math import prod
from random import Random

import numpy as np
import pytest

from games.engine import DECK, deal
from games.engine.cards import kind_of
from games.models.summary import pack
from games.selectors.summaries import unpack
from games.training.coach.habits import Overlooked, overlooked

EVEN = (1,) * 12
# Falling from the first slot to the last, which gives a real player's 28% to 21% of finds.
SLOPING = tuple(np.linspace(1.5, 0.55, 12))
PLAYERS = 40
LOOKS = range(8, 51, 3)


def play(dice, slots, new_card):
    """Similar sets are seen first, and a set that was left over is often spotted ahead."""
    table, before, boards, finds = deal(dice.sample(DECK, len(DECK)), "classic", seed=0), (), [], []
    while not table.is_over:
        new = set(table.cards).difference(before or table.cards)
        weights = dict(zip(table.cards, slots, strict=False))
        rates = [
            0.7 ** kind_of(cards).bit_count()
            * prod(weights.get(card, 1) * (new_card if card in new else 1) for card in cards)
            for cards in table.sets
        ]
        ms = 1000 + round(4000 * dice.expovariate(sum(rates)))
        left_over = [bool(before) and new.isdisjoint(cards) for cards in table.sets]
        if any(left_over) and dice.random() < 0.3:
            rates, ms = [rate * old for rate, old in zip(rates, left_over, strict=True)], 1000
        taken = dice.choices(table.sets, rates)[0]
        boards.append((len(finds), table.cards, table.sets))
        finds.append((len(finds), taken, ms))
        before, table = table.cards, table.claim(taken)
    return pack(boards, finds)


@cache
def pool(slots=EVEN, new_card=1, games=600):
    dice = Random(0)
    return [play(dice, slots, new_card) for _ in range(games)]


def told(games):
    finds = unpack(dict(enumerate(games)))
    return overlooked(finds.ms, finds.cards, finds.offers, finds.find_of_offer)


def share_ever_told(games):
    histories = [Random(seed).sample(games, max(LOOKS)) for seed in range(PLAYERS)]
    return np.mean([any(told(history[:look]) for look in LOOKS) for history in histories])


def test_an_even_handed_player_is_hardly_ever_told_of_a_habit():
    assert share_ever_told(pool()) <= 0.05


def test_a_real_players_slight_leaning_is_no_finding():
    finds = unpack(dict(enumerate(pool(SLOPING))))
    taken = finds.offers["slots"][np.diff(finds.find_of_offer, prepend=-1) > 0][finds.cards == 12]
    use = [np.mean(taken >> slot & 1) for slot in range(12)]
    assert min(use) < 0.215
    assert max(use) > 0.275
    assert share_ever_told(pool(SLOPING)) <= 0.05


@pytest.mark.parametrize("habit", Overlooked)
def test_a_planted_habit_is_found_in_fifty_games(habit):
    slots = tuple(0.2 if slot in habit.value else 1 for slot in range(12))
    assert told(pool(slots, 1 if habit.value else 0.2, games=50)) == [habit]
