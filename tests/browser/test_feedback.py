"""What the board shows for a find and a miss, and the options within its reach."""

import re

import pytest
from playwright.sync_api import expect

from tests import playing
from tests.browser.decks import A_SET, NEAR_MISS, TWO_SETS
from tests.browser.helpers import (
    SMALL_PHONE,
    Screen,
    axe_violations,
    boxes,
    is_ultra,
    prefer,
    sign_in,
    stop_timers,
    style_of,
)

FLIGHTS = "document.getElementById('note').getAnimations({subtree: true})"
# Holds each flight at its start, where a copy lies exactly on its slot.
HOLD_FLIGHTS = f"""document.getElementById("play").addEventListener("find", () =>
  (window.flights = {FLIGHTS}).forEach((flight) => flight.pause()))"""


def progress(page):
    return page.locator("#progress").evaluate("bar => [bar.value, bar.max]")


def test_a_found_set_leaves_from_behind_the_new_cards(screen):
    page = screen.page
    page.evaluate(HOLD_FLIGHTS)
    stop_timers(page)
    slots = [screen.centre(code) for code in A_SET]
    screen.find(A_SET)

    copies = boxes(page.locator("#note .face"))
    centres = [[box["x"] + box["width"] / 2, box["y"] + box["height"] / 2] for box in copies]
    assert centres == [pytest.approx(slot, abs=1) for slot in slots]
    on_top = page.evaluate("all => all.map(xy => document.elementFromPoint(...xy).id)", slots)
    assert on_top == ["slot-0", "slot-1", "slot-2"]
    expect(page.locator("#note [data-card]")).to_have_count(0)
    expect(page.locator("#note")).to_have_text(re.compile(r"^\d+\.\d s$"))
    assert progress(page) == [1, 27]

    page.clock.run_for(2000)
    expect(page.locator("#note")).to_be_hidden()
    assert style_of(screen.message, "opacity") == "1"


def test_with_reduced_motion_a_found_set_is_shown_without_flying(screen):
    screen.page.emulate_media(reduced_motion="reduce")
    screen.page.evaluate(HOLD_FLIGHTS)
    stop_timers(screen.page)
    screen.find(A_SET)
    assert screen.page.evaluate("window.flights.length") == 0
    expect(screen.page.locator("#note .face")).to_have_count(3)


@pytest.mark.sample
def test_a_miss_is_drawn_on_a_small_phone_and_moves_no_card(deal):
    screen = deal(top=(*NEAR_MISS, *A_SET))
    page = screen.page
    page.set_viewport_size(SMALL_PHONE)
    before = boxes(screen.cards)
    screen.pick(reversed(NEAR_MISS))

    expect(page.locator("#note .fault b")).to_have_text(["Shading"])
    odd = page.locator("#note .face.odd").inner_html()
    assert odd == screen.card(NEAR_MISS[2]).locator(".face").inner_html()
    expect(screen.message).to_contain_text("two are striped and one is open")
    assert boxes(screen.cards) == before
    assert all(box["left"] >= 0 and box["right"] <= 320 for box in boxes(page.locator("#note *")))
    assert axe_violations(page) == []

    screen.press("Hint")
    screen.press("Make it practice")
    expect(page.locator("#note")).to_be_hidden()


def test_a_missed_ultra_shows_what_each_pair_needs(deal):
    cards = ("0000", "1000", "0100", "1201")
    assert not is_ultra(cards)
    screen = deal("ultra", top=cards)
    screen.pick(cards)
    expect(screen.page.locator("#note .card-row")).to_have_count(2)
    expect(screen.page.locator("#note .fault b")).to_have_text(["Colour needed"])


def test_dailys_tray_has_six_slots_turned_as_the_board_is(deal, player):
    prefer(player, orientation="sideways")
    screen = deal("daily")
    screen.page.set_viewport_size(SMALL_PHONE)
    slots = boxes(screen.page.locator("#tray .card-row"))
    assert len(slots) == 6
    screen.find()
    card = screen.page.locator("#found .face").first
    assert style_of(card, "rotate") == style_of(screen.cards.first.locator(".face"), "rotate")
    screen.page.emulate_media(reduced_motion="reduce")
    assert boxes(screen.page.locator("#found .card-row")) == [pytest.approx(slots[0], abs=1)]
    expect(screen.page.get_by_role("button", name="Restart")).to_have_count(0)


def test_the_split_counts_penalties_and_hides_with_the_clock(deal, player, clock):
    playing.play(player, clock, "sprint10", find_ms=60_000)
    prefer(player, live_split=True)
    screen = deal("sprint10")
    split = screen.page.locator("#split")
    expect(split).to_have_text("")
    screen.pick(screen.non_set())
    expect(screen.message).to_contain_text("Not a set")
    clock.advance(ms=20_000)
    screen.page.reload()
    screen.ready().find()
    expect(split).to_have_text(re.compile(r"^3[0-6]\.\d s ahead$"))

    clock.advance(ms=110_000)
    screen.page.reload()
    expect(split).to_have_text(re.compile(r"^1\d\.\d s behind$"))

    prefer(player, hide_clock=True)
    screen.page.reload()
    screen.ready()
    expect(split).to_be_hidden()


def test_sound_is_switched_from_a_phones_menu_and_saved(screen, player):
    page = screen.page
    page.set_viewport_size(SMALL_PHONE)
    screen.press("More")
    assert axe_violations(page) == []
    for box in boxes(page.locator("#more, #options .option")):
        assert box["height"] >= 44
        assert 0 <= box["left"] < box["right"] <= 320
    with page.expect_response("**/sound/"):
        page.get_by_role("switch", name="Sound").click()
    expect(page.get_by_role("switch", name="Sound")).to_be_checked()
    player.refresh_from_db()
    assert player.sound
    page.keyboard.press("Escape")
    expect(page.locator("#options")).to_be_hidden()


def test_restart_asks_first(screen, player):
    first = screen.page.url
    screen.find(A_SET)
    screen.press("Restart")
    screen.page.keyboard.press("Enter")
    assert player.games.get().is_running
    screen.press("Restart")
    screen.press("Yes, restart")
    expect(screen.page).not_to_have_url(first)
    assert screen.ready().turn() == 0


def test_the_settings_lead_back_to_the_game(new_page, player):
    page = new_page()
    sign_in(page, player)
    screen = Screen.deal(page, player, top=TWO_SETS)
    game_url = page.url
    page.get_by_role("link", name="Settings").click()
    page.locator("[name=hide_clock]").check()
    screen.press("Save settings")
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    page.get_by_role("link", name="Back to my game").click()
    expect(page).to_have_url(game_url)
    expect(screen.ready().clock).to_be_hidden()
