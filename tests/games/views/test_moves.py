"""Misses, hints, pauses, giving up and time limits, over HTTP."""

import pytest

from games.engine import MODES
from games.services import claims
from tests.engine.oracle import RICHEST_12, cards
from tests.games.views.markup import read
from tests.games.views.tab import Tab, codes

pytestmark = pytest.mark.usefixtures("clock")
every_mode = pytest.mark.parametrize("mode", MODES)


def message(response):
    return read(response).by_id("message").text


def test_a_miss_says_why_shows_its_cost_and_sends_no_cards(signed_in):
    reply = read(Tab.started(signed_in, top=RICHEST_12).claim(cards("0010 0011 0022")))
    assert reply.by_id("message").text == "+3 s Not a set: two are striped and one is open."
    assert reply.by_id("state")["data-clock"] == "3000"
    assert reply.codes == []


@pytest.mark.parametrize(
    ("palette", "name", "reason"),
    [
        ({"colours": "standard"}, "one solid red oval", "two are red and one is green"),
        ({"colours": "colour-blind"}, "one solid orange oval", "two are orange and one is blue"),
        (
            {"colours": "custom", "colour_1": "#ff69b4", "colour_2": "#8b4513"},
            "one solid pink oval",
            "two are pink and one is brown",
        ),
    ],
)
def test_colour_words_follow_the_palette(signed_in, player, palette, name, reason):
    vars(player).update(palette)
    player.save()
    tab = Tab.started(signed_in, top=RICHEST_12)
    assert tab.load().by_id("slot-0")["aria-label"] == name
    assert reason in message(tab.claim(cards("0000 0010 0021")))


@pytest.mark.parametrize(("used", "word"), [(0, "none"), (2, "two"), (3, "three")])
def test_a_chain_miss_counts_the_cards_from_the_previous_set(signed_in, used, word):
    tab = Tab.started(signed_in, "chain")
    tab.find()
    board = tab.board
    said = message(tab.claim(board.previous[:used] + board.cards[: 3 - used]))
    assert f"exactly one card from the previous set, and you took {word}" in said
    assert tab.game.miss_count == 1


def test_chains_previous_set_lies_apart_on_its_own_keys(signed_in):
    tab = Tab.started(signed_in, "chain")
    taken = tab.board.sets[0]
    tab.find()
    chain = tab.load().by_id("chain")
    assert sorted(chain.codes) == codes(taken)
    assert [button["aria-keyshortcuts"] for button in chain.all("button")] == ["8", "9", "0"]


def test_chain_says_to_use_the_previous_set_after_a_find_and_a_reload(signed_in):
    tab = Tab.started(signed_in, "chain")
    reply = tab.find()
    # A board that has just grown explains that instead.
    while tab.board.extra:
        reply = tab.find()
    assert "Take one card from the previous set." in message(reply)
    assert "Take one card from the previous set." in tab.load().by_id("message").text


def test_an_ultra_miss_speaks_of_pairs(signed_in):
    said = message(Tab.started(signed_in, "ultra").miss())
    assert "Not an ultra: at best, one pair needs" in said


def test_misses_beyond_the_limit_are_refused(signed_in, monkeypatch):
    monkeypatch.setattr(claims, "MISSES_PER_GAME", 1)
    tab = Tab.started(signed_in)
    tab.miss()
    assert "1 miss at most" in read(tab.miss(), 429).text
    assert tab.game.miss_count == 1


@every_mode
def test_each_hint_reveals_one_more_card_of_a_set_and_survives_a_reload(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    for seen in range(MODES[mode].pattern.size):
        hinted = read(tab.post("hint", hints=seen, turn=0)).by_id("state")["data-hints"].split()
        assert len(hinted) == seen + 1
    assert sorted(hinted) in [codes(one) for one in tab.board.sets]
    state = tab.load().by_id("state")
    assert state["data-hints"].split() == hinted
    assert "data-practice" in state.attrs
    assert read(tab.find()).by_id("state")["data-hints"] == ""


def test_a_retried_hint_reveals_nothing_more(signed_in):
    tab = Tab.started(signed_in)
    assert message(tab.post("hint", hints=0)) == message(tab.post("hint", hints=0))
    assert tab.game.hints.exclude(card=None).count() == 1


def test_a_retried_find_still_shows_the_hints_of_the_board_after_it(signed_in):
    tab = Tab.started(signed_in)
    fields = tab.claim_fields(tab.board.sets[0])
    tab.post("claim", **fields)
    hinted = read(tab.post("hint", hints=0)).by_id("state")
    state = read(tab.post("claim", **fields)).by_id("state")
    assert state["data-hints"] == hinted["data-hints"] != ""
    assert state["data-look"] == hinted["data-look"]


@every_mode
def test_a_paused_game_shows_no_cards_and_its_clock_stands(signed_in, clock, mode):
    tab = Tab.started(signed_in, mode)
    tab.find()
    tab.post("hint")
    clock.advance(seconds=5)
    paused = read(tab.post("pause"))
    clock.advance(minutes=10)
    replies = (tab.post("start", turn=1), tab.post("hint", turn=1), tab.find())
    for page in (paused, tab.load(), *map(read, replies)):
        assert page.codes == []
        assert page.by_id("table").all("svg") == []
        assert page.by_id("state")["data-hints"] == ""
        assert "data-look" not in page.by_id("state").attrs
        assert page.by_id("message").text.startswith("Paused")

    resumed = read(tab.post("resume"))
    assert resumed.by_id("board").codes == codes(tab.board.cards)
    assert resumed.by_id("state")["data-clock"] == paused.by_id("state")["data-clock"]
    assert (tab.game.turn, tab.game.practice) == (1, True)


def test_a_practice_result_says_that_it_is_not_ranked(signed_in, clock):
    tab = Tab.started(signed_in, "junior")
    tab.post("hint")
    assert "This was a practice game" in read(tab.finish(clock)).by_id("result").text


@pytest.mark.parametrize("mode", [key for key in MODES if key != "daily"])
def test_giving_up_shows_the_sets_that_were_there_and_no_result(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    for page in (read(tab.post("give-up")), tab.load()):
        assert len(page.by_id("sets-left").all("li")) == len(tab.board.sets)
        assert page.by_id("result") is None
        assert page.by_id("ending-title").text == "Did not finish"


def test_giving_up_before_the_start_shows_no_cards(signed_in):
    reply = read(Tab(signed_in).post("give-up"))
    assert reply.by_id("ending-title").text == "Did not finish"
    assert reply.by_id("sets-left") is None


def test_a_blitz_miss_comes_off_the_clock(signed_in):
    reply = read(Tab.started(signed_in, "blitz").miss())
    assert reply.by_id("message").text.startswith("\N{MINUS SIGN}3 s")
    assert reply.by_id("state")["data-clock"] == "177000"


def test_a_late_blitz_claim_does_not_count_but_gets_the_result(signed_in, clock):
    tab = Tab.started(signed_in, "blitz")
    clock.advance(ms=179_999)
    assert read(tab.find()).by_id("state")["data-clock"] == "1"
    clock.advance(ms=1)
    result = read(tab.find()).by_id("result")
    assert (result["data-finds"], result["data-ms"]) == ("1", "179999")


def test_a_blitz_game_whose_tab_was_closed_has_its_result_on_return(signed_in, clock):
    tab = Tab.started(signed_in, "blitz")
    tab.find()
    clock.advance(days=2)
    assert tab.load().by_id("result")["data-finds"] == "1"


def test_a_miss_sent_again_after_its_cards_have_gone_gives_no_false_reason(signed_in):
    tab = Tab.started(signed_in, "chain", top=RICHEST_12)
    tab.claim(cards("0000 0001 0002"))
    miss = tab.claim_fields(cards("0001 0010 0020"))
    assert "two are red and one is green" in message(tab.post("claim", **miss))
    tab.claim(cards("0000 0010 0020"))
    assert message(tab.post("claim", **miss)) == "+3 s Not a set."
