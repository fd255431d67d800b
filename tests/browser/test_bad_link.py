"""What the page tells a player whose connection is lost or slow."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Game, Hint
from tests.browser.decks import A_SET, ANOTHER_SET, TWO_SETS
from tests.browser.helpers import LAPTOP, SMALL_PHONE, axe_violations, boxes, prefer, size
from tests.browser.network import TROUBLE, HeldClaims, HeldRequests, stored_finds

pytestmark = pytest.mark.usefixtures("failing_requests")

NOTE_TICKS = """() => {
  window.ticks = [];
  document.addEventListener("tick", (event) => ticks.push(event.detail.read()));
}"""


def set_offline(screen, is_offline=True):
    screen.page.context.set_offline(is_offline)


def ask_for_a_hint(screen):
    screen.press("Hint")
    screen.press("Make it practice")


@pytest.mark.sample
def test_a_daily_solved_offline_says_so_and_its_result_tells_of_the_outage(clock, deal, page):
    page.clock.install()
    screen = deal("daily")
    *first, last = screen.claims()
    set_offline(screen)
    for codes in first:
        screen.pick(codes)
    expect(screen.notice).to_contain_text(TROUBLE)
    screen.pick(last)
    expect(screen.notice).to_have_text(re.compile("^Solved!.*waiting.*The clock keeps running.$"))

    clock.advance(seconds=70)
    page.clock.fast_forward(70_000)
    set_offline(screen, False)

    expect(screen.result).to_have_attribute("data-ms", "70000")
    expect(page.locator("#outage")).to_have_text(re.compile(r"down for at least 1:[1-3]\d,"))
    expect(page.locator("#too-late")).to_be_hidden()
    assert axe_violations(page) == []
    page.reload()
    expect(page.locator("#outage")).to_have_text(re.compile(r"down for at least 1:[1-3]\d,"))


def test_a_puzzle_is_not_called_solved_while_more_boards_are_to_come(deal):
    screen = deal("puzzle")
    # More finds than one board holds.
    for _ in range(8):
        found = screen.page.locator("#state").get_attribute("data-found") or ""
        screen.find(next(one for one in screen.claims() if ",".join(sorted(one)) not in found))
    set_offline(screen)
    screen.pick(screen.non_set())
    expect(screen.notice).to_contain_text(TROUBLE)


def test_a_game_on_a_good_link_tells_of_no_outage(deal, page):
    deal("daily").finish()
    expect(page.locator("#game > .note:visible")).to_have_count(0)


def test_an_outage_is_counted_from_a_pick_that_an_earlier_page_kept(deal, page):
    page.clock.install()
    screen = deal("daily")
    first, *rest = screen.claims()
    held = HeldClaims(page)
    screen.pick(first)
    held.take().abort()
    address = page.url
    page.goto("/learn/")
    page.unroute_all()
    page.clock.fast_forward("05:00")

    page.goto(address)
    screen.await_turn(1)
    for codes in rest:
        screen.find(codes)
    expect(page.locator("#outage")).to_contain_text("at least 5:")


def test_blitz_warns_and_then_counts_the_finds_that_came_too_late(clock, deal, page):
    page.clock.install()
    screen = deal("blitz", top=TWO_SETS)
    set_offline(screen)
    screen.pick([*A_SET, *ANOTHER_SET])
    expect(screen.notice).to_contain_text("count only if it is back before the time is up")

    clock.advance(minutes=4)
    page.clock.fast_forward("04:00")
    page.clock.run_for(100)
    expect(screen.notice).to_contain_text("Time is up.")
    screen.pick(screen.codes()[-1:])
    assert screen.picked_codes() == set()
    set_offline(screen, False)

    expect(page.locator("#too-late")).to_have_text(re.compile("^2 of your finds .* too late"))
    assert stored_finds() == []


def test_a_blitz_opened_after_its_end_counts_the_finds_that_were_never_sent(clock, deal, page):
    screen = deal("blitz", top=TWO_SETS)
    address, held = page.url, HeldClaims(page)
    screen.pick(A_SET)
    held.take().fetch()
    screen.pick(screen.non_set())
    screen.pick(ANOTHER_SET)
    page.goto("/learn/")
    clock.advance(minutes=4)

    page.goto(address)
    expect(page.locator("#too-late")).to_have_text(re.compile("^One of your finds .* too late"))
    assert stored_finds() == [A_SET]


def test_a_hint_that_a_find_overtook_is_not_sent_and_the_next_one_asks_again(screen):
    set_offline(screen)
    ask_for_a_hint(screen)
    expect(screen.notice).to_contain_text(TROUBLE)
    screen.pick(A_SET)
    set_offline(screen, False)
    screen.await_turn(1)
    assert not Game.objects.get().practice

    screen.press("Hint")
    expect(screen.page.get_by_role("dialog")).to_be_visible()


def test_a_hint_pressed_three_times_offline_is_one_hint(screen):
    set_offline(screen)
    ask_for_a_hint(screen)
    expect(screen.notice).to_contain_text(TROUBLE)
    screen.press("Hint")
    screen.press("Hint")
    set_offline(screen, False)
    expect(screen.notice).to_be_empty()
    screen.pick(screen.non_set())
    expect(screen.message).to_contain_text("Not a set")
    assert Hint.objects.count() == 1


@pytest.mark.parametrize("mode", ["classic", "blitz"])
def test_a_slow_reply_does_not_put_the_clock_back(deal, page, mode):
    screen = deal(mode, top=TWO_SETS)
    page.evaluate(NOTE_TICKS)
    held = HeldClaims(page)
    screen.pick(A_SET)
    route = held.take()
    reply = route.fetch()
    page.wait_for_function("count => ticks.length > count + 1", arg=page.evaluate("ticks.length"))
    route.fulfill(response=reply)
    screen.await_turn(1)
    expect(screen.message.locator(".find")).to_be_attached()

    ticks = page.evaluate("ticks")
    assert ticks == sorted(ticks, reverse=mode == "blitz")


def test_a_clock_that_is_truly_ahead_is_put_right(deal, page):
    page.clock.install()
    screen = deal(top=TWO_SETS)
    page.clock.fast_forward("10:00")
    expect(screen.clock).to_contain_text("10:")
    screen.find(A_SET)
    expect(screen.clock).to_have_text(re.compile(r"^0:"))


def test_the_notice_covers_no_card_and_no_reason_for_a_miss(screen):
    def overlap(a, b):
        return a["top"] < b["bottom"] and b["top"] < a["bottom"]

    set_offline(screen)
    screen.pick(screen.non_set())
    expect(screen.notice).to_contain_text(TROUBLE)
    for viewport in (SMALL_PHONE, size(568, 320), LAPTOP):
        screen.page.set_viewport_size(viewport)
        expect(screen.notice).to_be_in_viewport(ratio=1)
        [notice], [reason] = boxes(screen.notice), boxes(screen.page.locator("#note.miss"))
        assert not any(overlap(notice, box) for box in [reason, *boxes(screen.cards)]), viewport


@pytest.mark.parametrize("answer", [None, {"status": 502, "body": "Bad Gateway"}])
def test_details_that_failed_to_load_have_a_button(deal, page, answer):
    screen = deal("junior")
    held = HeldRequests(page, "**/details/")
    screen.finish()
    for _ in range(2):
        route = held.take()
        route.fulfill(**answer) if answer else route.abort()
        screen.press("Try again")
    held.stop_holding()

    expect(page.get_by_role("heading", name="Each find")).to_be_visible()
    expect(screen.notice).to_be_empty()


def test_a_new_language_reaches_the_whole_board_and_costs_no_find(screen, player):
    prefer(player, language="de")
    screen.pick(A_SET)
    expect(screen.page.locator("html")).to_have_attribute("lang", "de")
    expect(screen.page.get_by_role("button", name="Aufgeben", exact=True)).to_be_visible()
    screen.await_turn(1)
    screen.ready().find(ANOTHER_SET)
    assert stored_finds() == [A_SET, ANOTHER_SET]
