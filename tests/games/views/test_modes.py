"""What the server says and stores in the modes that bend Classic's rules."""

import gzip

import pytest

from accounts.palettes import STANDARD
from games.engine import DECK, MODES
from games.presenters.wording import card_name
from tests.engine.oracle import RICHEST_12, cards
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.usefixtures("clock")


def message_of(response):
    return read(response).by_id("message").text


@pytest.mark.parametrize("mode", MODES)
def test_no_finds_reply_is_sent_as_more_than_four_kilobytes(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    signed_in.defaults["HTTP_ACCEPT_ENCODING"] = "gzip"
    for _ in range(5):
        reply = tab.find()
        assert len(reply.content) <= 4 * 1024
        is_packed = reply.has_header("Content-Encoding")
        assert b'data-outcome="find"' in (gzip.decompress if is_packed else bytes)(reply.content)


def test_a_puzzle_counts_this_boards_sets_and_announces_the_next_board(signed_in):
    tab = Tab.started(signed_in, "puzzle", top=RICHEST_12)
    first, *others, last = tab.board.sets
    reply = read(tab.claim(first))
    assert reply.by_id("state").text == "1 of 14 found 81 cards left"
    assert reply.by_id("message").text.endswith("13 sets are left to find on this board.")
    assert "found that set already. No penalty." in message_of(tab.claim(first))
    for claim in others:
        tab.claim(claim)

    reply = read(tab.claim(last))
    assert reply.by_id("state").text == f"0 of {len(tab.board.sets)} found 69 cards left"
    assert f"A new board of {len(tab.board.cards)} cards." in reply.by_id("message").text
    assert read(tab.claim(first, turn=13)).by_id("state")["data-outcome"] == "stale"
    assert (tab.game.turn, tab.game.miss_count) == (14, 0)


def test_a_puzzle_does_not_tell_how_many_sets_it_has_before_its_clock_runs(signed_in):
    page = Tab(signed_in, "puzzle", top=RICHEST_12).load()
    assert page.by_id("state").text == "0 found 81 cards left"
    assert page.by_id("progress")["max"] != "14"


def test_a_shuffle_is_told_to_a_screen_reader(signed_in):
    assert "All the cards have changed places." in message_of(
        Tab.started(signed_in, "shuffle").find()
    )


def test_three_cards_that_are_no_set_cost_nothing_in_memory(signed_in):
    tab = Tab.started(signed_in, "memory")
    reply = read(tab.miss())
    assert reply.by_id("message").text.startswith("Not a set: two ")
    assert reply.by_id("state")["data-clock"] == "0"
    assert (tab.game.miss_count, tab.game.misses.count()) == (0, 0)


def test_no_text_or_label_names_a_card_in_a_whole_game_of_memory(signed_in):
    tab = Tab.started(signed_in, "memory")
    pages = [read(tab.post(move)) for move in ("hint", "hint", "pause", "resume")]
    pages += [tab.load(), read(tab.miss())]
    while tab.game.is_running:
        pages.append(read(tab.find()))
    *pages, _ending = pages

    labels = [one["aria-label"] for page in pages for one in page.all(having="aria-label")]
    met = " ".join([*labels, *(page.text for page in pages)])
    assert "Face down" in met
    assert "is marked." in met
    assert "is now card" in met
    assert [card for card in DECK if card_name(card, STANDARD) in met] == []


def test_a_ghost_miss_says_what_the_pairs_need(signed_in):
    six = cards("0000 1000 2000 0110 1110 2111")
    assert message_of(Tab.started(signed_in, "ghost", top=six).claim(six)) == (
        "+3 s Not a ghost: two of your pairs need the same colour, and one needs another."
    )


@pytest.mark.parametrize(("used", "word"), [(0, "none"), (1, "one"), (3, "three"), (4, "four")])
def test_a_broken_ultra_chain_says_how_many_links_it_took(signed_in, used, word):
    tab = Tab.started(signed_in, "ultrachain")
    assert "Take two cards from the previous ultra." in message_of(tab.find()) or tab.board.extra
    claim = tab.board.previous[:used] + tab.board.cards[: 4 - used]
    assert message_of(tab.claim(claim)).endswith(
        f"take exactly two cards from the previous ultra, and you took {word}."
    )
