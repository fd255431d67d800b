"""The page shows a claim's outcome before its reply, and the reply then changes nothing."""

import pytest
from playwright.sync_api import expect

from games.engine import cards_ahead, parse_code
from games.models import Board, Game
from tests import playing
from tests.browser.decks import A_SET, ANOTHER_SET, GROWS_TO_15, NEAR_MISS, TWO_SETS, opening_with
from tests.browser.frames import play_by_frames
from tests.browser.helpers import TOUCH, Screen, prefer, sign_in
from tests.browser.network import HeldClaims, stored_board, stored_finds

LISTEN = """() => {
  window.heard = [];
  for (const type of ["find", "miss"]) {
    document.getElementById("play").addEventListener(type, ({ detail }) => {
      const isThere = (code) => document.querySelector(`button[data-card="${code}"]`) !== null;
      heard.push([type, detail.turn ?? detail.faults, detail.codes.every(isThere)]);
    });
  }
}"""
WATCH = """() => {
  window.changes = [];
  const note = (records) => changes.push(...records.map((record) => record.target.id));
  const watched = { subtree: true, childList: true, attributeFilter: ["data-card"] };
  new MutationObserver(note).observe(document.getElementById("table"), watched);
}"""


@pytest.mark.parametrize("mode", ["classic", "sprint10", "chain", "ultra"])
def test_a_find_waits_only_for_cards_that_could_not_come_ahead(deal, mode):
    screen = deal(mode)
    finds = play_by_frames(screen.page, seed=1)
    assert not [find for find in finds if find.took_back]
    for find, board in zip(finds[:-1], Board.objects.order_by("turn"), strict=False):
        dealt = set(find.after) - set(find.before)
        assert find.waited == (len(dealt) > len(cards_ahead(board.as_table()).cards))
    expect(screen.result).to_have_attribute("data-finds", str(len(finds)))


@pytest.mark.sample
@pytest.mark.parametrize("is_lost", [False, True], ids=["answered", "sent again"])
def test_a_reply_that_agrees_touches_no_card(screen, failing_requests, is_lost):
    held = HeldClaims(screen.page)
    screen.pick([*A_SET, ANOTHER_SET[0]])
    shown = screen.codes()
    screen.page.evaluate(WATCH)
    if is_lost:
        route = held.take()
        route.fetch()
        route.abort("connectionreset")
    held.stop_holding()
    screen.await_turn(1)
    assert screen.page.evaluate("changes") == []
    assert (shown, screen.picked_codes()) == (stored_board(), {ANOTHER_SET[0]})


def test_each_outcome_is_announced_once_and_before_its_reply(deal):
    screen = deal(top=(*TWO_SETS, *NEAR_MISS))
    screen.page.evaluate(LISTEN)
    held = HeldClaims(screen.page)
    screen.pick([*NEAR_MISS, *A_SET, *ANOTHER_SET])
    outcomes = [["miss", [2], True], ["find", 1, True], ["find", 2, True]]
    assert screen.page.evaluate("heard") == outcomes
    held.stop_holding()
    screen.await_turn(2)
    assert screen.page.evaluate("heard") == outcomes


@pytest.mark.sample
def test_a_second_find_looks_taken_until_the_first_reply_brings_its_cards(screen):
    held = HeldClaims(screen.page)
    screen.pick([*A_SET, *ANOTHER_SET, ANOTHER_SET[0]])
    for code in ANOTHER_SET:
        expect(screen.card(code)).to_be_disabled()
        expect(screen.card(code)).to_have_css("opacity", "0.25")
    assert screen.picked_codes() == set()
    held.take().continue_()
    screen.await_turn(1)
    shown = screen.codes()
    held.stop_holding()
    screen.await_turn(2)
    assert shown == stored_board()[:12]


def test_a_board_that_must_grow_fills_its_holes_at_once_and_then_only_adds(deal):
    screen = deal(top=GROWS_TO_15)
    held = HeldClaims(screen.page)
    screen.pick(A_SET)
    shown = screen.codes()
    held.stop_holding()
    screen.await_turn(1)
    assert (shown[:12], len(screen.codes())) == (stored_board()[:12], 15)


def test_a_tap_that_shrinks_the_board_picks_nothing_on_the_new_one(new_page, player):
    page = new_page(**TOUCH)
    sign_in(page, player)
    screen = Screen.deal(page, player, top=opening_with(15))
    last_row = screen.codes()[12:]
    claim = next(codes for codes in screen.claims() if codes[-1] in last_row)
    screen.find(claim, using=screen.tap)
    assert (screen.codes(), screen.picked_codes()) == (stored_board(), set())


def test_the_page_takes_the_servers_board_when_another_device_has_moved(screen):
    playing.claim(Game.objects.get(), tuple(map(parse_code, ANOTHER_SET)))
    screen.pick(A_SET)
    screen.await_turn(2)
    assert (screen.codes(), stored_finds()) == (stored_board(), [ANOTHER_SET, A_SET])


def test_a_find_that_is_kept_through_a_reload_is_still_on_show(screen, failing_requests):
    screen.page.route("**/claim/", lambda route: route.abort())
    screen.pick(A_SET)
    shown = screen.codes()
    screen.page.reload()
    expect(screen.card(A_SET[0])).to_have_count(0)
    assert screen.codes() == shown
    screen.page.unroute("**/claim/")
    screen.await_turn(1)
    assert (shown, stored_finds()) == (stored_board()[:12], [A_SET])


def test_cards_ahead_follow_a_change_of_settings(screen, player):
    prefer(player, colour_marks=True)
    screen.find(A_SET)
    held = HeldClaims(screen.page)
    screen.pick(ANOTHER_SET)
    expect(screen.card(ANOTHER_SET[0])).to_have_count(0)
    expect(screen.page.locator("#board use[href^='#mark']")).to_have_count(screen.cards.count())
    held.stop_holding()
    screen.await_turn(2)


def test_a_games_last_find_shows_no_result_until_the_server_has_it(deal):
    screen = deal("sprint10")
    for _ in range(9):
        screen.find()
    held, board = HeldClaims(screen.page), screen.codes()
    screen.pick(screen.claims()[0])
    route = held.take()
    assert (screen.codes(), screen.result.count()) == (board, 0)
    route.continue_()
    expect(screen.result).to_have_attribute("data-finds", "10")
