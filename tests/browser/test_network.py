import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.models import Game
from tests import playing
from tests.browser.decks import A_SET, ANOTHER_SET
from tests.browser.helpers import Screen, fill_sign_in
from tests.browser.network import (
    CLAIMS,
    TROUBLE,
    HeldClaims,
    add_delay,
    claimed_in,
    stored_board,
    stored_finds,
)

# In one step, since a reply could move the cards between two.
PICK_A_FREE_SET = """() => {
  const free = [...document.querySelectorAll("#board [data-card]:not([aria-disabled])")];
  const isSet = (cards) =>
    [0, 1, 2, 3].every((at) => new Set(cards.map((card) => card.dataset.card[at])).size !== 2);
  const triples = free.flatMap((a, i) =>
    free.slice(0, i).flatMap((b, j) => free.slice(0, j).map((c) => [a, b, c])));
  const overlaps = localStorage.length > 0;
  const cards = triples.find(isSet);
  const codes = cards?.map((card) => card.dataset.card).sort();
  for (const card of cards ?? []) {
    card.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  }
  return cards ? [codes, overlaps] : null;
}"""


def test_a_whole_game_with_300_ms_of_delay_loses_no_claim(screen):
    page = screen.page
    add_delay(page, 300)
    claims, overlapping = [], 0
    while not screen.result.count():
        if picked := page.evaluate(PICK_A_FREE_SET):
            claims.append(tuple(picked[0]))
            overlapping += picked[1]
        else:
            page.wait_for_function("() => localStorage.length === 0")
    assert overlapping
    assert stored_finds() == claims
    expect(screen.result).to_have_attribute("data-finds", str(len(claims)))
    expect(screen.result).to_have_attribute("data-misses", "0")


def test_a_wrong_pick_can_be_corrected_before_its_miss_is_answered(screen):
    held = HeldClaims(screen.page)
    screen.type([*A_SET[:2], ANOTHER_SET[0], *A_SET])
    held.stop_holding()
    screen.await_turn(1)
    assert (stored_finds(), Game.objects.get().miss_count) == ([A_SET], 1)
    assert screen.picked_codes() == set()


def test_a_stray_press_on_a_card_that_looks_taken_does_not_join_the_next_set(screen):
    held = HeldClaims(screen.page)
    screen.type([*A_SET, *ANOTHER_SET, ANOTHER_SET[2]])
    other = screen.codes()[0]
    screen.type([other])
    held.stop_holding()
    screen.await_turn(2)
    assert screen.picked_codes() == {other}
    assert (stored_finds(), Game.objects.get().miss_count) == ([A_SET, ANOTHER_SET], 0)


def test_claims_go_out_one_at_a_time_in_order(screen):
    held = HeldClaims(screen.page)
    last_cards = tuple(screen.codes()[6:9])
    claims = [A_SET, last_cards, ANOTHER_SET]
    for codes in claims:
        screen.pick(codes)
    for codes in claims:
        route = held.take()
        assert (claimed_in(route.request), held.waiting) == (codes, [])
        route.continue_()
    screen.await_turn(2)
    assert stored_finds() == [A_SET, ANOTHER_SET]
    assert Game.objects.get().miss_count == 1
    assert screen.codes() == stored_board()


@pytest.mark.parametrize("is_whole", [False, True], ids=["changed slots", "whole board"])
def test_a_swap_keeps_the_selection_and_the_focus(screen, is_whole):
    held = HeldClaims(screen.page)
    screen.pick([*A_SET, *ANOTHER_SET[:2]])
    screen.cards.first.focus()
    route = held.take()
    body = route.request.post_data
    route.continue_(post_data=body.replace("turn=0", "turn=") if is_whole else body)
    screen.await_turn(1)
    assert screen.picked_codes() == set(ANOTHER_SET[:2])
    expect(screen.cards.first).to_be_focused()
    held.stop_holding()
    screen.find(ANOTHER_SET[2:])


def test_offline_picks_are_kept_and_sent_when_the_connection_is_back(screen, failing_requests):
    screen.page.context.set_offline(True)
    screen.pick([*A_SET, *ANOTHER_SET])
    expect(screen.notice).to_contain_text(TROUBLE)
    expect(screen.notice).to_be_in_viewport()
    screen.page.context.set_offline(False)
    screen.await_turn(2)
    expect(screen.notice).to_be_empty()
    assert stored_finds() == [A_SET, ANOTHER_SET]


def test_a_claim_that_times_out_is_sent_again_as_the_same_claim(screen, failing_requests):
    held = HeldClaims(screen.page, may_time_out=True)
    screen.pick(A_SET)
    unanswered, retry = held.take(), held.take()
    expect(screen.notice).to_contain_text(TROUBLE)
    assert retry.request.post_data == unanswered.request.post_data
    retry.continue_()
    screen.await_turn(1)
    unanswered.abort()


def test_a_claim_outlasts_a_server_restart(screen, failing_requests):
    held = HeldClaims(screen.page)
    screen.pick(A_SET)
    held.take().abort("connectionrefused")
    held.take().fulfill(status=502, body="<h1>Bad Gateway</h1>")
    expect(screen.notice).to_contain_text(TROUBLE)
    held.stop_holding()
    screen.await_turn(1)
    assert stored_finds() == [A_SET]


@pytest.mark.sample
def test_claims_whose_replies_are_lost_count_once_to_the_end(deal, page, failing_requests):
    screen = deal("junior")
    answered = set()

    def lose_first_reply(route):
        if route.request.post_data in answered:
            route.continue_()
        else:
            answered.add(route.request.post_data)
            route.fetch()
            route.abort("connectionreset")

    page.route(CLAIMS, lose_first_reply)
    screen.pick(screen.non_set())
    expect(screen.message).to_contain_text("Not a set")
    finds = screen.finish()
    assert stored_finds() == [tuple(sorted(codes)) for codes in finds]
    expect(screen.result).to_have_attribute("data-misses", "1")
    expect(page.get_by_text("takes no more claims")).to_have_count(0)


def test_a_refused_claim_shows_the_reason_and_frees_its_cards(
    screen, failing_requests, monkeypatch
):
    monkeypatch.setattr("games.services.claims.MISSES_PER_GAME", 0)
    screen.pick([*A_SET[:2], ANOTHER_SET[0]])
    expect(screen.notice).to_have_text("A game takes 0 misses at most. Try a hint.")
    screen.find(A_SET)
    expect(screen.notice).to_be_empty()


def test_two_tabs_on_one_game_both_recover(screen):
    other = Screen.open(screen.page.context.new_page(), Game.objects.get())
    screen.find(A_SET)

    other.pick(A_SET)
    expect(other.message).to_contain_text("No penalty")
    assert other.codes() == stored_board()

    other.find(ANOTHER_SET)
    screen.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    screen.await_turn(2)
    assert screen.codes() == stored_board()
    assert Game.objects.get().miss_count == 0


def test_an_expired_sign_in_leads_to_the_form_and_back_with_the_claim_kept(screen, player):
    page, address = screen.page, screen.page.url
    Session.objects.all().delete()
    screen.pick(A_SET)
    expect(page).to_have_url(re.compile("/accounts/login/"))
    fill_sign_in(page, player)
    expect(page).to_have_url(address)
    screen.await_turn(1)
    assert stored_finds() == [A_SET]


def test_back_never_shows_an_old_board(screen):
    page = screen.page
    screen.find(A_SET)
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Resume your game").wait_for()
    playing.find(Game.objects.get())
    # The page's own catching up must not be what puts it right.
    page.route("**/start/", lambda route: route.fulfill(body=""))
    page.go_back()
    assert screen.ready().codes() == stored_board()


def test_a_page_restored_from_the_browsers_memory_drops_its_cards_and_reloads(screen):
    playing.find(Game.objects.get())
    with screen.page.expect_navigation():
        cards_left = screen.page.evaluate(
            """() => {
              dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
              return document.querySelectorAll("[data-card]").length;
            }"""
        )
    assert cards_left == 0
    assert screen.ready().codes() == stored_board()
