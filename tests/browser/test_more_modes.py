"""Puzzle, Shuffle, Memory, the ultras and Ghost, as a player meets them."""

import re

import pytest
from playwright.sync_api import expect

from accounts.palettes import STANDARD
from games.engine import DECK, code_of
from games.models import Game
from games.presenters.wording import card_name
from tests.browser.decks import A_SET, ANOTHER_SET, NEAR_MISS, TWO_SETS
from tests.browser.helpers import (
    SMALL_PHONE,
    TOUCH,
    Screen,
    axe_violations,
    boxes,
    prefer,
    sign_in,
)
from tests.browser.network import HeldClaims, stored_board
from tests.browser.test_layout import assert_every_setting_fits, assert_fits_every_screen
from tests.engine.oracle import RICHEST_12

MODES = ["puzzle", "shuffle", "memory", "ultra9", "ultra9puzzle", "ultrachain", "ghost"]
FOURTEEN_SETS = tuple(map(code_of, RICHEST_12))
SLIDES = """() => document.getAnimations()
  .filter((one) => one.effect.composite === "add").length"""


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("way", ["tap", "type"])
def test_a_mode_is_played_to_its_end_with_every_card_in_view(new_page, player, way, mode):
    page = new_page(**TOUCH | {"viewport": SMALL_PHONE})
    sign_in(page, player)
    screen = Screen.deal(page, player, mode)

    def look_and_pick(codes):
        for box in boxes(page.locator("#play [data-card], #tray .card-row")):
            assert 0 <= box["left"] < box["right"] <= SMALL_PHONE["width"]
            assert 0 <= box["top"] < box["bottom"] <= SMALL_PHONE["height"]
        getattr(screen, way)(codes)

    finds = screen.finish(using=look_and_pick)
    assert Game.objects.get().is_finished
    expect(screen.result).to_have_attribute("data-finds", str(len(finds)))
    expect(screen.result).to_have_attribute("data-misses", "0")


@pytest.mark.parametrize("mode", ["puzzle", "memory", "ultra9puzzle", "ultrachain", "ghost"])
def test_a_board_fits_every_screen_and_setting_and_passes_axe(deal, mode):
    screen = deal(mode, top=FOURTEEN_SETS)
    screen.find()
    assert axe_violations(screen.page) == []
    assert_fits_every_screen(screen.page)
    assert_every_setting_fits(screen.page)


def test_a_puzzles_tray_and_count_fill_without_the_server_and_then_start_afresh(deal, page):
    screen = deal("puzzle", top=FOURTEEN_SETS)
    listed = page.get_by_role("list", name="Sets found").get_by_role("img")
    expect(page.locator("#tray .card-row")).to_have_count(14)
    held = HeldClaims(page)
    for count, codes in enumerate(screen.claims(), start=1):
        screen.pick(codes)
        expect(listed).to_have_count(count)
        expect(page.locator("#state")).to_contain_text(f"{count} of 14 found")

    held.stop_holding()
    screen.await_turn(14)
    expect(screen.message).to_contain_text("A new board")
    assert screen.codes() == stored_board()
    expect(listed).to_have_count(0)
    expect(page.locator("#tray .card-row")).to_have_count(len(screen.claims()))


def test_the_tray_outlasts_a_reload_and_names_its_cards(deal, page):
    screen = deal("puzzle", top=TWO_SETS)
    screen.find(A_SET)
    page.reload()
    name = "one solid red oval, two solid red ovals, three solid red ovals"
    expect(page.locator("#found").get_by_role("img")).to_have_accessible_name(name)


@pytest.mark.parametrize("mode", ["chain", "ultrachain"])
def test_a_find_that_waits_becomes_the_previous_set_at_once(deal, page, mode):
    screen = deal(mode, top=FOURTEEN_SETS)
    held = HeldClaims(page)
    for _ in range(3):
        claim = screen.claims()[0]
        screen.pick(claim)
        assert set(screen.codes("#chain")) == set(claim)
        assert not set(screen.codes()) & set(claim)
    assert axe_violations(page) == []
    held.stop_holding()
    screen.await_turn(3)
    assert screen.codes() == stored_board()
    screen.find(using=screen.type)


@pytest.mark.sample
@pytest.mark.parametrize(("motion", "slides"), [("no-preference", 9), ("reduce", 0)])
def test_a_shuffle_slides_the_cards_at_once_and_leaves_keys_and_focus_in_their_slots(
    deal, page, motion, slides
):
    page.emulate_media(reduced_motion=motion)
    screen = deal("shuffle", top=TWO_SETS)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    before, held = screen.codes(), HeldClaims(page)
    screen.cards.nth(4).focus()
    screen.type(A_SET)
    after = screen.codes()
    assert not any(old == new for old, new in zip(before, after, strict=True))
    assert page.evaluate(SLIDES) == slides
    expect(screen.cards.nth(4)).to_be_focused()

    page.keyboard.press("q")
    held.stop_holding()
    screen.await_turn(1)
    assert screen.codes() == after == stored_board()
    assert screen.picked_codes() == {after[0]}


def cards_met(page):
    """Those that a screen reader, a search of the page or a tooltip names, and those drawn."""
    body = page.locator("body")
    titles = page.locator("[title]").evaluate_all("all => all.map(one => one.title)")
    words = " ".join([body.aria_snapshot(), body.text_content(), *titles])
    named = {code_of(card) for card in DECK if card_name(card, STANDARD) in words}
    drawn = page.locator("#table .face:visible").evaluate_all(
        "all => all.map(face => face.parentNode.dataset.card)"
    )
    assert named == set(drawn)
    return named


@pytest.mark.sample
def test_in_memory_only_the_cards_that_are_up_are_named_or_drawn(deal, page, player):
    prefer(player, colour_marks=True)
    screen = deal("memory", top=(*ANOTHER_SET, *NEAR_MISS))
    assert cards_met(page) == set()
    expect(screen.cards.first).to_have_accessible_name("Card 1, face down")

    screen.type(NEAR_MISS[:1])
    assert cards_met(page) == {NEAR_MISS[0]}
    expect(page.locator("#turned-up")).to_have_text("Card 4: one striped green oval")
    screen.pick(NEAR_MISS[1:])
    expect(screen.message).to_have_text("Not a set: two are striped and one is open.")
    assert cards_met(page) == set(NEAR_MISS)

    screen.pick(ANOTHER_SET[:1])
    assert cards_met(page) == {ANOTHER_SET[0]}
    expect(page.locator("#note .face:visible")).to_have_count(0)
    screen.find(ANOTHER_SET[1:])
    assert cards_met(page) == set()

    screen.press("Hint")
    screen.press("Make it practice")
    expect(screen.message).to_contain_text(re.compile(r"Card \d+ is marked"))
    assert cards_met(page) == set()
    screen.pick(NEAR_MISS[:1])
    screen.press("Pause")
    expect(screen.message).to_contain_text("Paused")
    assert cards_met(page) == set()
    screen.press("Resume")
    screen.ready()
    assert cards_met(page) == set()
    assert Game.objects.get().miss_count == 0


def test_a_missed_ghost_shows_its_pairs_as_picked_and_what_they_need(deal, page):
    six = ("0000", "1000", "2000", "0110", "1110", "2111")
    page.set_viewport_size(SMALL_PHONE)
    screen = deal("ghost", top=six)
    screen.pick(six)
    expect(page.locator("#note .card-row")).to_have_count(3)
    expect(page.locator("#note .fault b")).to_have_text(["Colour needed"])
    expect(page.locator("#note .sample.odd")).to_have_count(1)
    for part in page.locator("#note > *").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_a_broken_ultra_chain_shows_the_rule(deal, page):
    screen = deal("ultrachain")
    screen.find()
    screen.pick(screen.codes()[:4])
    expect(page.locator("#note")).to_contain_text("Take exactly two cards from the previous ultra.")
