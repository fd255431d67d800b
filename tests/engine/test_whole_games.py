"""Whole games of every mode, with each board checked against the oracle."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import DECK, MODES, NotASet, deal
from tests.engine import oracle

BLITZ_FINDS = 40
THROUGH_THE_DECK = {
    "classic": 12,
    "junior": 9,
    "chain": 12,
    "ultra": 12,
    "shuffle": 12,
    "memory": 21,
    "ultra9": 9,
    "ultrachain": 12,
    "ghost": 10,
}
BOARD_BY_BOARD = {"puzzle": 12, "ultra9puzzle": 9}
ENDLESS = {"sprint10": 10, "sprint30": 30, "blitz": BLITZ_FINDS}

# Hypothesis favours nearly sorted decks, which are rich in sets, so plain shuffles are mixed in.
decks = st.one_of(
    st.integers(0, 2**32).map(lambda seed: Random(seed).sample(DECK, 81)),
    st.permutations(DECK),
    st.permutations(oracle.SETLESS_20).map(oracle.deck_starting),
)
seeds = st.integers(0, 2**63 - 1)
few = settings(max_examples=30)
fewer = settings(max_examples=10)


def play(deck, mode, seed):
    """Every table of one game, and the claims between them."""
    random = Random(seed)
    tables, claims = [deal(deck, mode, seed=seed)], []
    while not tables[-1].is_over and not (mode == "blitz" and len(claims) == BLITZ_FINDS):
        claims.append(random.choice(tables[-1].sets))
        tables.append(tables[-1].claim(claims[-1]))
    return tables, claims


def moves(tables, claims):
    return [(*pair, claim) for pair, claim in zip(pairwise(tables), claims, strict=True)]


def test_every_mode_is_played_here():
    assert set(MODES) == {*THROUGH_THE_DECK, *BOARD_BY_BOARD, *ENDLESS, "daily"}


@pytest.mark.sample("classic", "junior", "ultra", "ultra9", "shuffle", "ghost")
@pytest.mark.parametrize("mode", THROUGH_THE_DECK)
@few
@given(deck=decks, seed=seeds)
def test_a_game_through_the_deck_deals_each_card_once_and_ends_with_no_set(mode, deck, seed):
    tables, claims = play(deck, mode, seed)
    stock = [card for card in deck if mode != "junior" or oracle.features(card)[2] == 0]
    board, previous = (), ()
    for table, taken in zip(tables, [(), *claims], strict=True):
        board = tuple(card for card in board if card not in taken)
        previous = taken if mode.endswith("chain") else ()
        extra = 0
        while stock and len(board) < THROUGH_THE_DECK[mode]:
            board += (stock.pop(0),)
        while stock and not oracle.legal_claims(mode, board, previous):
            for _ in range(min(3 - len(board) % 3, len(stock))):
                board += (stock.pop(0),)
                extra += 1

        assert sorted(table.cards) == sorted(board)
        assert sorted(table.previous) == sorted(previous)
        assert sorted(table.sets) == oracle.legal_claims(mode, board, previous)
        assert (list(table.stock), table.extra) == (stock, extra)

    last = tables[-1]
    assert last.is_over
    assert (last.stock, last.sets) == ((), ())


@pytest.mark.parametrize("mode", ENDLESS)
@few
@given(deck=decks, seed=seeds)
def test_an_endless_board_always_has_a_set_and_changes_only_the_taken_slots(mode, deck, seed):
    tables, claims = play(deck, mode, seed)
    for table in tables:
        assert len(table.cards) == len(set(table.cards)) == 12
        assert sorted(table.sets) == oracle.sets(table.cards) != []
    for before, after, taken in moves(tables, claims):
        replaced = [old for old, new in zip(before.cards, after.cards, strict=True) if old != new]
        assert tuple(sorted(replaced)) == taken
        assert set(taken).isdisjoint(after.cards)

    assert len(claims) == ENDLESS[mode]
    # Only the clock ends Blitz, and the engine has none.
    assert tables[-1].is_over == (mode != "blitz")


@few
@given(deck=decks, seed=seeds)
def test_a_daily_keeps_its_twelve_cards_until_all_six_sets_are_found(deck, seed):
    tables, claims = play(deck, "daily", seed)
    board = tables[0].cards
    assert len(board) == len(set(board)) == 12
    assert len(claims) == 6
    assert sorted(claims) == oracle.sets(board)
    for table in tables:
        assert table.cards == board
        assert sorted(table.sets) == sorted(claims[table.turn :])
    assert tables[-1].is_over


@pytest.mark.parametrize("mode", BOARD_BY_BOARD)
@few
@given(deck=decks, seed=seeds)
def test_a_puzzle_keeps_each_board_until_it_is_solved_and_deals_each_card_once(mode, deck, seed):
    tables, claims = play(deck, mode, seed)
    stock, left = list(deck), []
    for table, taken in zip(tables, [None, *claims], strict=True):
        left = [claim for claim in left if claim != taken]
        if not left:
            size, first_turn = BOARD_BY_BOARD[mode], table.turn
            while size < len(stock) and not oracle.legal_claims(mode, tuple(stock[:size])):
                size += 3
            board, stock = tuple(stock[:size]), stock[size:]
            left = oracle.legal_claims(mode, board)

        assert (table.cards, sorted(table.sets), list(table.stock)) == (board, left, stock)
        assert table.first_turn == first_turn
        assert sorted(table.found) == sorted(claims[first_turn : table.turn])
    assert (stock, left) == ([], [])


@few
@given(deck=decks, seed=seeds)
def test_in_shuffle_every_card_moves_and_the_seed_says_where(deck, seed):
    tables, claims = play(deck, "shuffle", seed)
    for before, after, _ in moves(tables, claims):
        assert all(old != new for old, new in zip(before.cards, after.cards, strict=False))
    assert play(deck, "shuffle", seed)[0] == tables
    assert deal(deck, "shuffle", seed=seed + 1).claim(claims[0]).cards != tables[1].cards


@pytest.mark.parametrize("mode", [mode for mode in THROUGH_THE_DECK if mode != "shuffle"])
@fewer
@given(deck=decks, seed=seeds)
def test_a_card_moves_only_when_its_slot_disappears(mode, deck, seed):
    for before, after, taken in moves(*play(deck, mode, seed)):
        for old, new in zip(before.cards, after.cards, strict=False):
            assert new == old or old in taken


@pytest.mark.parametrize("mode", MODES)
@fewer
@given(deck=decks, seed=seeds)
def test_face_up_cards_that_the_oracle_rejects_are_a_miss(mode, deck, seed):
    random = Random(seed)
    tables, _ = play(deck, mode, seed)
    for table in tables[:-1]:
        picked = tuple(random.sample(table.cards + table.previous, len(table.sets[0])))
        from_board = tuple(card for card in picked if card in table.cards)
        if tuple(sorted(picked)) not in oracle.legal_claims(mode, from_board, table.previous):
            with pytest.raises(NotASet):
                table.claim(picked)
