from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.engine import parse_code
from tests import playing
from tests.browser.decks import A_SET, CHAIN_TO_24, GROWS_TO_15, TWO_SETS, opening_with
from tests.browser.helpers import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    Screen,
    boxes,
    is_ultra,
    prefer,
    size,
)
from tests.playing import deal_game

_UPRIGHT = [(320, 568), (390, 844), (768, 1024), (720, 1280), (1440, 2560)]
VIEWPORTS = [size(*sides) for upright in _UPRIGHT for sides in (upright, upright[::-1])]
SCROLLS = """() => [...document.querySelectorAll("html, #table, .bar, #message")]
  .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight)
  .map((one) => one.id || one.className || "page")"""
# Tries each choice on the open page, as controls.js would apply it.
FAULTS_OF_EVERY_SETTING = """() => {
  const faults = [], play = document.getElementById("play");
  const box = (one) => one.getBoundingClientRect();
  const within = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  document.getAnimations().forEach((animation) => animation.cancel());
  for (const shape of ["auto", "columns", "rows"])
    for (const orientation of ["auto", "upright", "sideways"])
      for (const cardSize of ["small", "large"]) {
        Object.assign(play.dataset, { shape, orientation, cardSize });
        const table = box(document.getElementById("table"));
        const cards = [...play.querySelectorAll("#table .card")];
        const places = [...cards, ...play.querySelectorAll("#found li")].map(box);
        const note = (fault) => faults.push(`${fault}: ${shape} ${orientation} ${cardSize}`);
        if (!places.every((place) => within(place, table))) note("cut off");
        if (places.some((a, i) => places.slice(0, i).some((b) => meet(a, b)))) note("overlap");
        if (places.some((place) => place.width < 10)) note("squashed");
        const holdsFace = (card) => within(box(card.querySelector(".face")), box(card));
        if (!cards.every(holdsFace)) note("spills");
      }
  return faults;
}"""


def assert_every_setting_fits(page):
    for viewport in (size(320, 454), size(568, 320), PHONE, LAPTOP):
        page.set_viewport_size(viewport)
        assert page.evaluate(FAULTS_OF_EVERY_SETTING) == [], viewport


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 0 and down > 0


def assert_fits_every_screen(page):
    for viewport in VIEWPORTS:
        page.set_viewport_size(viewport)
        targets = boxes(page.locator("#play [data-card], #play .tool"))
        for box in targets:
            assert min(box["width"], box["height"]) >= 44, viewport
            assert 0 <= box["left"] < box["right"] <= viewport["width"], viewport
            assert 0 <= box["top"] < box["bottom"] <= viewport["height"], viewport
        others = boxes(page.locator("#message, #found li"))
        assert not any(overlap(*pair) for pair in combinations(targets + others, 2)), viewport
        assert page.evaluate(SCROLLS) == [], viewport


@pytest.mark.sample("12-auto", "21-sideways")
@pytest.mark.parametrize("orientation", ["auto", "upright", "sideways"])
@pytest.mark.parametrize("count", [12, 15, 18, 21])
def test_every_classic_board_fits_every_screen(deal, player, count, orientation):
    prefer(player, orientation=orientation)
    screen = deal(top=opening_with(count))
    expect(screen.cards).to_have_count(count)
    assert_fits_every_screen(screen.page)


def test_chains_24_cards_and_previous_set_fit_every_screen(member_page, player):
    game = playing.begin(player, "chain", top=tuple(map(parse_code, CHAIN_TO_24)))
    while len(playing.board_of(game).cards) < 24:
        playing.find(game)
    member_page.goto(game.get_absolute_url())
    expect(member_page.locator("#play [data-card]")).to_have_count(24 + 3)
    assert_fits_every_screen(member_page)


def test_chain_with_24_cards_fits_a_phone_with_its_browser_bars_out(member_page, player):
    game = playing.begin(player, "chain", top=tuple(map(parse_code, CHAIN_TO_24)))
    while len(playing.board_of(game).cards) < 24:
        playing.find(game)
    member_page.set_viewport_size(size(320, 454))
    member_page.goto(game.get_absolute_url())
    expect(member_page.locator("#play [data-card]")).to_have_count(24 + 3)
    assert member_page.evaluate(FAULTS_OF_EVERY_SETTING) == []


@pytest.mark.parametrize("mode", ["classic", "junior", "chain", "daily"])
def test_no_setting_cuts_a_card_off_on_any_screen(deal, mode):
    screen = deal(mode, top=opening_with(21) if mode == "classic" else ())
    if mode != "classic":
        screen.find()
    assert_every_setting_fits(screen.page)


def test_no_setting_cuts_off_a_card_of_a_drill(member_page, player):
    member_page.goto("/train/")
    member_page.locator("form[action='/train/new/'] button").first.click()
    Screen(member_page).ready()
    assert_every_setting_fits(member_page)


@pytest.mark.parametrize(
    ("shape", "viewport", "axis"), [("columns", LAPTOP, "x"), ("rows", PHONE, "y")]
)
def test_a_chosen_shape_holds_and_grows_without_moving(deal, page, player, shape, viewport, axis):
    prefer(player, board_shape=shape, card_size="medium")
    page.set_viewport_size(viewport)
    screen = deal(top=GROWS_TO_15)
    places = boxes(screen.cards)
    screen.find(A_SET)
    expect(screen.cards).to_have_count(15)
    assert boxes(screen.cards)[:12] == places
    assert len({box[axis] for box in boxes(screen.cards)}) == 3


def test_cards_come_in_three_sizes(deal, player):
    widths = []
    for card_size in ("small", "medium", "large"):
        prefer(player, card_size=card_size)
        widths.append(boxes(deal().cards)[0]["width"])
    assert widths[0] < widths[1] < widths[2]


def test_the_daily_and_its_found_sets_fit_every_screen(deal):
    screen = deal("daily")
    for codes in screen.claims()[:5]:
        screen.find(codes)
    assert_fits_every_screen(screen.page)


def test_the_longest_reason_for_a_miss_fits_every_screen(deal):
    screen = deal("ultra")
    screen.pick(next(codes for codes in combinations(screen.codes(), 4) if not is_ultra(codes)))
    expect(screen.message).to_contain_text("Not an ultra")
    assert_fits_every_screen(screen.page)


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_growing_to_15_moves_none_of_the_12(deal, page, viewport):
    page.set_viewport_size(viewport)
    screen = deal(top=GROWS_TO_15)
    places, codes = boxes(screen.cards), screen.codes()
    screen.find(A_SET)
    expect(screen.cards).to_have_count(15)
    assert boxes(screen.cards)[:12] == places
    assert screen.codes()[3:12] == codes[3:]
    expect(screen.message).to_contain_text("There was no set, so 3 more cards were dealt.")


def test_the_first_cards_appear_where_their_backs_were(member_page, player):
    starts = []
    member_page.route("**/start/", lambda route: starts.append(route))
    with member_page.expect_request("**/start/"):
        member_page.goto(deal_game(player, top=tuple(map(parse_code, TWO_SETS))).get_absolute_url())
    backs = boxes(member_page.locator(".card.back"))
    member_page.unroute("**/start/")
    assert boxes(Screen(member_page).ready().cards) == backs


def test_the_smallest_screen_has_room_for_a_long_practice_game(clock, deal):
    screen = deal("sprint30")
    clock.advance(minutes=45)
    screen.page.set_viewport_size(SMALL_PHONE)
    screen.press("Hint")
    screen.press("Make it practice")
    expect(screen.page.locator("#state").get_by_text("Practice")).to_be_in_viewport(ratio=1)
    assert screen.page.evaluate(SCROLLS) == []
