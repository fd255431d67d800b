"""Counts the pairs that the engine looks up when the services drive it."""

import pytest

from games.engine import DECK, detection, get_mode
from games.services import lifecycle
from tests.engine import oracle
from tests.playing import begin, board_of, find, miss


@pytest.fixture
def pairs(monkeypatch):
    examined = []

    class Row:
        def __init__(self, card):
            self.card = card

        def __getitem__(self, other):
            examined.append(frozenset((self.card, other)))
            return oracle.third(self.card, other)

    monkeypatch.setattr(detection, "THIRD", [Row(card) for card in DECK])
    return examined


def test_the_first_deal_examines_each_of_66_pairs_once(player, pairs):
    begin(player, top=oracle.RICHEST_12)
    assert len(pairs) == len(set(pairs)) == 66


def test_a_find_examines_only_the_pairs_with_a_new_card(player, pairs):
    counts_on_twelve = []
    for _ in range(3):
        game = begin(player)
        while game.is_running:
            pairs.clear()
            verdict = find(game)
            before, after = verdict.before.cards, verdict.after.cards
            new = set(after) - set(before)
            assert all(pair & new for pair in pairs)
            assert len(pairs) == len(set(pairs))
            assert sorted(board_of(game).sets) == oracle.sets(after)
            if len(before) == len(after) == 12:
                counts_on_twelve.append(len(pairs))
    assert set(counts_on_twelve) == {30}


def test_starting_and_missing_examine_no_pair(player, pairs):
    game = lifecycle.new_game(player, get_mode("classic"))
    pairs.clear()
    lifecycle.start_game(player, game.uuid)
    miss(game)
    assert game.miss_count == 1
    assert pairs == []
