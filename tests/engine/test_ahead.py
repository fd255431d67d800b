"""A card that is sent ahead is always the one dealt."""

from random import Random

import pytest
from hypothesis import given, settings

from games.engine import DECK, DRILLS, MODES, Ahead, cards_ahead, deal, deal_script
from games.engine.dealers import place
from tests.engine import oracle
from tests.engine.test_whole_games import decks, play, seeds


@pytest.mark.sample("junior", "chain", "daily", "puzzle", "shuffle", "memory", "ghost")
@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=10)
@given(deck=decks, seed=seeds)
def test_the_cards_ahead_are_dealt_first_whichever_set_is_taken(mode, deck, seed):
    for table in play(deck, mode, seed)[0][:-1]:
        ahead, outcomes = cards_ahead(table), [table.claim(claim) for claim in table.sets]
        assert (ahead is None) == all(after.is_over for after in outcomes)
        for after in outcomes if ahead else ():
            dealt = tuple(card for card in after.cards if card not in table.cards)
            if ahead.order:
                assert set(ahead.cards) <= set(dealt)
            else:
                assert dealt[: len(ahead.cards)] == ahead.cards
            assert len(after.cards) >= ahead.least


@settings(max_examples=10)
@given(deck=decks, seed=seeds)
def test_the_order_ahead_says_where_shuffle_moves_each_card(deck, seed):
    for table in play(deck, "shuffle", seed)[0][:10]:
        ahead = cards_ahead(table)
        for claim in table.sets:
            laid, after = place(table.cards, claim, ahead.cards), table.claim(claim)
            if len(after.cards) == len(laid) == ahead.least:
                assert after.cards == tuple(laid[slot] for slot in ahead.order)


def test_a_board_of_twelve_has_the_top_of_the_stock_ahead():
    table = deal(oracle.deck_starting(oracle.RICHEST_12))
    assert cards_ahead(table) == Ahead(table.stock[:3], least=12)


def test_most_sprint_boards_have_three_cards_ahead_and_the_rest_have_fewer():
    games = (play(Random(seed).sample(DECK, 81), "sprint30", seed)[0] for seed in range(20))
    counts = [len(cards_ahead(table).cards) for tables in games for table in tables[:29]]
    assert 0.9 < counts.count(3) / len(counts) < 1


def test_nothing_lies_beyond_a_sprints_last_find():
    tables, _ = play(DECK, "sprint10", seed=1)
    assert [cards_ahead(table) is None for table in tables] == [False] * 9 + [True] * 2


def test_a_script_has_its_next_board_ahead_and_no_other():
    script = (DECK[:6], DECK[9:17], DECK[27:39])
    aheads = [cards_ahead(deal_script(script, DRILLS["workout"], turn)) for turn in range(3)]
    assert aheads == [
        Ahead(DECK[11:17], 6, replaces_board=True, given=DECK[9:11]),
        Ahead(DECK[27:39], 12, replaces_board=True),
        None,
    ]
