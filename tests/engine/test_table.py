from dataclasses import FrozenInstanceError, replace
from itertools import permutations

import pytest

from games.engine import (
    DECK,
    MODES,
    AlreadyFound,
    FoundCards,
    GameOver,
    MalformedClaim,
    MalformedDeck,
    NotACard,
    NotASet,
    NotOnBoard,
    UnknownMode,
    deal,
)
from tests.engine import oracle
from tests.engine.oracle import RICHEST_12, SETLESS_20, cards, deck_starting


def test_the_first_board_is_the_front_of_the_deck():
    deck = deck_starting(RICHEST_12)
    table = deal(deck)
    assert (table.cards, table.stock, table.extra, table.turn) == (RICHEST_12, deck[12:], 0, 0)
    assert len(table.sets) == 14


def test_twenty_setless_cards_force_a_board_of_21_which_then_shrinks():
    deck = deck_starting(SETLESS_20)
    table = deal(deck)
    assert (table.cards, table.extra) == (deck[:21], 9)
    assert sorted(table.sets) == oracle.sets(deck[:21])

    # Every set needs the 21st card, so the 18 that remain need another row.
    after = table.claim(table.sets[0])
    assert (len(after.cards), after.extra) == (21, 3)


def test_a_deck_without_a_set_is_over_at_once():
    table = deal(SETLESS_20)
    assert table.is_over
    assert table.cards == SETLESS_20


def test_a_claim_leaves_the_table_that_it_was_made_on_unchanged():
    table = deal(DECK)
    table.claim((0, 1, 2))
    assert table == deal(DECK)
    with pytest.raises(FrozenInstanceError):
        table.turn = 1


@pytest.mark.parametrize("mode", MODES)
def test_the_order_of_a_claim_makes_no_difference(mode):
    table = deal(DECK, mode)
    assert len({table.claim(order) for order in permutations(table.sets[0])}) == 1


def test_printing_a_table_gives_away_no_undealt_card_or_seed():
    table = deal(DECK, seed=987654321)
    assert repr(table) == repr(replace(table, stock=(), seed=0))


@pytest.mark.parametrize(
    ("claim", "refusal"),
    [
        ((), MalformedClaim),
        ((0, 1), MalformedClaim),
        ((0, 1, 2, 3), MalformedClaim),
        ((0, 0, 0), MalformedClaim),
        ((0, 0, 1), MalformedClaim),
        ((0, 1, 81), NotACard),
        ((0, 1, "0002"), NotACard),
        ((0, 40, 80), NotOnBoard),
        ((0, 1, 80), NotOnBoard),
        ((0, 1, 3), NotASet),
    ],
)
def test_each_refusal_has_its_own_name(claim, refusal):
    with pytest.raises(refusal):
        deal(DECK).claim(claim)


def test_a_set_that_has_left_the_board_is_stale():
    with pytest.raises(NotOnBoard):
        deal(DECK).claim((0, 1, 2)).claim((0, 1, 2))


def test_a_sprint_that_has_reached_its_target_refuses_even_a_set():
    table = replace(deal(DECK, "sprint10"), turn=10)
    with pytest.raises(GameOver):
        table.claim(table.sets[0])


def test_an_unknown_mode_is_refused_with_the_known_ones():
    with pytest.raises(UnknownMode, match=r"'poker'.*classic, sprint10"):
        deal(DECK, "poker")


@pytest.mark.parametrize(("deck", "refusal"), [((*DECK, 0), MalformedDeck), ((0, 81), NotACard)])
def test_a_bad_deck_is_refused(deck, refusal):
    with pytest.raises(refusal):
        deal(deck)


@pytest.mark.parametrize("mode", ["sprint10", "sprint30", "blitz"])
def test_a_setless_opening_is_redrawn_where_the_board_cannot_grow(mode):
    table = deal(deck_starting(SETLESS_20), mode)
    assert len(set(table.cards)) == 12
    assert table.cards[:9] == SETLESS_20[:9]
    assert sorted(table.sets) == oracle.sets(table.cards) != []


def test_the_seed_decides_a_refill_which_can_bring_any_card_off_the_board():
    def refill(seed):
        return deal(DECK, "sprint10", seed=seed).claim((0, 1, 2)).cards[:3]

    assert refill(5) == refill(5)
    assert {card for seed in range(300) for card in refill(seed)} == set(range(12, 81))


def test_a_daily_set_found_twice_is_neither_a_find_nor_a_miss():
    table = deal(DECK, "daily")
    with pytest.raises(AlreadyFound):
        table.claim(table.sets[0]).claim(table.sets[0])


@pytest.mark.parametrize("claim", ["0010 0011 0012", "0000 0001 0010", "0000 0001 0002"])
def test_a_chain_claim_without_exactly_one_previous_card_is_a_miss(claim):
    with pytest.raises(NotASet):
        deal(DECK, "chain").claim(cards("0000 0001 0002")).claim(cards(claim))


def test_the_linking_card_keeps_its_place_in_the_previous_set():
    table = deal(DECK, "chain").claim(cards("0000 0001 0002")).claim(cards("0002 0010 0021"))
    assert table.previous == cards("0010 0021 0002")


def test_ultra_takes_four_cards_whose_third_card_need_not_be_on_the_board():
    four = cards("0000 2220 1011 1212")
    table = deal(four, "ultra")
    assert table.sets == (tuple(sorted(four)),)
    assert table.claim(four).is_over


def test_ultra_refuses_a_plain_set():
    with pytest.raises(MalformedClaim, match="4 cards, not 3"):
        deal(DECK, "ultra").claim((0, 1, 2))


def test_found_cards_stay_in_puzzles_move_in_chains_and_otherwise_leave():
    unusual = {
        key: mode.found_cards
        for key, mode in MODES.items()
        if mode.found_cards is not FoundCards.LEAVE
    }
    assert unusual == dict.fromkeys(
        ["daily", "puzzle", "ultra9puzzle"], FoundCards.STAY
    ) | dict.fromkeys(["chain", "ultrachain"], FoundCards.CHAIN)


def test_blitz_ranks_more_finds_first_and_then_the_earlier_last_find():
    score = MODES["blitz"].score
    assert score(21, 179_999) < score(20, 1000) < score(20, 1001)


def test_other_modes_rank_by_time_alone():
    score = MODES["classic"].score
    assert score(23, 60_000) == score(27, 60_000) < score(27, 60_001)
