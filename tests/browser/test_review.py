import re
from datetime import UTC, datetime

import pytest
import time_machine
from playwright.sync_api import expect

from games.engine import DECK
from games.models import Board
from tests.browser.helpers import LAPTOP, PHONE, SMALL_PHONE, axe_violations, boxes, size
from tests.browser.network import HeldRequests
from tests.conftest import Clock
from tests.games.services.support import hint
from tests.games.training.drilling import play_with_slow_boards
from tests.playing import begin, find, finish, miss


@pytest.fixture
def played(player):
    """Gives the review address of a game whose second board has a miss, hints and a slow find."""

    def play(mode="sprint10"):
        with time_machine.travel(datetime(2026, 3, 11, 12, tzinfo=UTC), tick=False) as traveller:
            clock, game = Clock(traveller), begin(player, mode)
            find(game)
            miss(game)
            hint(game)
            hint(game)
            clock.advance(seconds=30)
            return f"{finish(game, clock).get_absolute_url()}review/"

    return play


def expect_board(page, number):
    expect(page.locator("#step h2")).to_contain_text(f"Board {number} of")


def test_the_keys_step_through_the_boards_and_the_address_follows(page, played):
    page.goto(played())

    for key, board in (("ArrowRight", 2), ("End", 10), ("ArrowRight", 10), ("ArrowLeft", 9)):
        page.keyboard.press(key)
        expect_board(page, board)

    expect(page).to_have_url(re.compile(r"\?turn=8$"))
    expect(page.locator("#step-status")).to_have_text("Board 9 of 10")
    expect(page.locator("#link")).to_have_text(page.url)


def test_presses_and_clicks_made_before_a_reply_all_count(page, played):
    page.goto(played())
    held = HeldRequests(page, re.compile(r"turn=1$"))

    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.locator("#next").dblclick()
    expect_board(page, 1)
    held.take().continue_()

    expect_board(page, 5)


def test_a_step_that_fails_to_load_is_reported_and_not_skipped(page, played, expected_errors):
    expected_errors.extend(["ERR_FAILED", "htmx:afterRequest", "htmx:sendError"])
    # Before the page loads, since a key press can overtake a route that has only just been set.
    page.route(re.compile(r"turn=1$"), lambda route: route.abort(), times=1)
    page.goto(played())

    page.keyboard.press("ArrowRight")
    expect(page.locator("#notice")).to_contain_text("Can't reach the server")
    page.keyboard.press("ArrowRight")

    expect_board(page, 2)


def test_the_pointer_jumps_by_the_timeline_and_the_controls_stay_put(page, played):
    page.goto(played())
    places = [page.locator(name).bounding_box() for name in (".timeline", "#next")]

    for link, board in (("#bar-6", 7), ("#previous", 6), ("#slow-1", 2)):
        page.locator(link).click()
        expect_board(page, board)
        expect(page.locator(link)).to_be_focused()
        assert [page.locator(name).bounding_box() for name in (".timeline", "#next")] == places


def test_previous_and_next_share_a_row_on_a_small_phone_with_long_words(new_page, played):
    page = new_page(viewport=SMALL_PHONE, locale="es")
    page.goto(played())
    previous, following = boxes(page.locator("#previous, #next"))
    assert previous["top"] == following["top"]


def test_picking_another_set_shows_where_it_lay(page, played):
    page.goto(played("ultra"))
    other, shown = page.locator("[data-show]").last, page.locator(".laid .shown")

    other.click()
    codes = shown.evaluate_all("cards => cards.map(card => card.dataset.code)")
    assert sorted(codes) == other.get_attribute("data-show").split()
    expect(shown.first).to_be_in_viewport()

    other.click()
    expect(shown).to_have_count(0)


def test_on_a_tall_screen_the_board_lies_in_rows_of_three_as_in_play(new_page, played):
    page = new_page(viewport=PHONE)
    page.goto(played())
    tops = [box["top"] for box in boxes(page.locator(".laid li"))]
    assert tops == [top for top in sorted(set(tops)) for _ in range(3)]


@pytest.mark.parametrize("viewport", [SMALL_PHONE, size(844, 390), size(568, 320)])
def test_the_board_and_its_buttons_fit_on_a_phone_together(new_page, played, viewport):
    page = new_page(viewport=viewport)
    page.goto(played())
    stepper, board = boxes(page.locator(".stepper, .step-table"))
    assert board["bottom"] - stepper["top"] <= viewport["height"]


def test_a_link_to_a_late_board_shows_its_bar_on_a_phone(new_page, played):
    page = new_page(viewport=PHONE)
    page.goto(f"{played('sprint30')}?turn=27")
    expect(page.locator("#bar-27")).to_be_in_viewport()


@pytest.mark.parametrize(("theme", "viewport"), [("light", LAPTOP), ("dark", SMALL_PHONE)])
@pytest.mark.parametrize("mode", ["chain", "ultra"])
def test_a_full_review_is_accessible_and_fits_the_screen(new_page, played, mode, theme, viewport):
    page = new_page(color_scheme=theme, viewport=viewport)
    page.goto(f"{played(mode)}?turn=1")
    expect(page.locator(".missed")).to_be_visible()

    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def codes(cards):
    return cards.evaluate_all("cards => cards.map(card => card.dataset.code)")


def rings(page):
    """How many ways the cards are ringed or tinted. One means that none stands out."""
    looks = """faces => faces.map(face => getComputedStyle(face))
        .map(style => style.boxShadow + style.outlineStyle + style.backgroundColor)"""
    return len(set(page.locator(".laid .face").evaluate_all(looks)))


def test_a_board_gives_nothing_away_until_its_sets_are_asked_for(page, played):
    page.goto(f"{played()}?turn=1")
    assert rings(page) == 1
    assert "taken" not in page.locator(".step").aria_snapshot().lower()

    page.get_by_text("Show the sets").click()
    assert rings(page) > 1
    page.keyboard.press("ArrowRight")
    expect_board(page, 3)
    expect(page.get_by_text("Taken after")).to_be_visible()

    page.get_by_role("button", name="How to find it").click()
    expect(page.get_by_text("Taken after")).to_be_hidden()
    assert rings(page) == 1

    page.get_by_text("Show the sets").click()
    expect(page.locator(".is-dimmed")).to_have_count(0)


@pytest.mark.sample
def test_each_step_of_the_guide_lights_its_cards_and_is_spoken(page, played):
    page.goto(f"{played()}?turn=1")
    steps, lit = page.locator("#guide [data-look]").all(), page.locator(".laid li:not(.is-dimmed)")

    for step in steps:
        page.keyboard.press("Shift+ArrowRight")
        expect(page.locator("#guide [data-look]:visible")).to_have_text([step.text_content()])
        expect(page.locator("#guide [role=status]")).to_have_text(step.text_content())
        assert codes(lit) == step.get_attribute("data-look").split()

    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#guide-next")).to_be_disabled()
    assert codes(page.locator(".is-marked")) == steps[-1].get_attribute("data-look").split()
    assert axe_violations(page) == []

    for _ in steps:
        page.locator("#guide-back").click()
    expect(lit).to_have_count(12)
    expect_board(page, 2)


@pytest.mark.parametrize(
    ("viewport", "count"),
    [(SMALL_PHONE, 12), (SMALL_PHONE, 15), (SMALL_PHONE, 21), (size(568, 320), 12)],
)
def test_a_phone_shows_the_board_the_sentence_and_the_buttons_together(
    new_page, played, viewport, count
):
    address = played()
    Board.objects.filter(turn=1).update(cards=DECK[::3][:count])
    page = new_page(viewport=viewport, locale="de")
    page.goto(f"{address}?turn=1")

    page.locator("#guide-next").click()

    for part in (".laid", ".guide-words", ".guide-buttons"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_result_leads_to_its_long_searches_one_after_another(member_page, player):
    with time_machine.travel(datetime(2026, 3, 11, 12, tzinfo=UTC), tick=False) as traveller:
        game = play_with_slow_boards(player, Clock(traveller), slow_turns=(3, 6))
    member_page.set_viewport_size(PHONE)
    member_page.goto(game.get_absolute_url())

    member_page.get_by_role("link", name="Take another look").click()
    expect_board(member_page, 4)
    member_page.wait_for_load_state()
    expect(member_page.get_by_role("button", name="How to find it")).to_be_in_viewport()

    member_page.get_by_role("link", name="Next long search").press("Enter")
    expect_board(member_page, 7)
    expect(member_page.locator("#next")).to_be_focused()
