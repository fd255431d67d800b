import re

import pytest
from playwright.sync_api import expect

from games.engine import get_mode
from games.learning.examples import EXAMPLES
from games.models import Game
from tests.browser.decks import A_SET
from tests.browser.helpers import Screen, style_of
from tests.browser.network import HeldClaims


@pytest.mark.sample("daily-6-6")
@pytest.mark.parametrize(
    ("mode", "fewest", "most"),
    [
        ("sprint10", 10, 10),
        ("sprint30", 30, 30),
        ("daily", 6, 6),
        ("junior", 6, 9),
        ("chain", 28, 40),
        ("ultra", 18, 20),
    ],
)
def test_each_mode_is_played_from_the_home_page_to_its_result(member_page, mode, fewest, most):
    page = member_page
    page.goto("/modes/")
    if mode == "daily":
        page.locator("#mode-daily").get_by_role("link").first.click()
        page.get_by_role("button", name="Start").click()
    else:
        page.get_by_role("button", name=f"Play {get_mode(mode).name}", exact=True).click()
    if mode in EXAMPLES:
        page.get_by_role("link", name="Skip", exact=True).click()
    screen = Screen(page).ready()
    finds = screen.finish()
    assert fewest <= len(finds) <= most
    expect(screen.result).to_have_attribute("data-finds", str(len(finds)))
    expect(screen.result).to_have_attribute("data-misses", "0")
    time = screen.result.get_by_role("heading").inner_text()
    page.goto("/modes/")
    expect(page.locator(f"#mode-{mode}")).to_contain_text(f"Your best: {time}")


def test_blitz_counts_down_and_shows_its_result_by_itself(clock, deal, page):
    page.clock.install()
    screen = deal("blitz")
    screen.find()
    clock.advance(minutes=1)
    screen.pick(screen.non_set())
    expect(screen.message).to_contain_text("\N{MINUS SIGN}3 s")
    expect(page.locator("#state")).to_have_attribute("data-clock", "117000")
    expect(screen.clock).to_have_text(re.compile(r"^1:\d\d$"))
    screen.find()

    clock.advance(seconds=117)
    page.clock.fast_forward(117_000)
    expect(screen.result.get_by_role("heading")).to_have_text("2 sets")


def test_a_claim_after_blitz_has_ended_does_not_count_and_brings_the_result(clock, deal):
    screen = deal("blitz")
    screen.find()
    clock.advance(minutes=3)
    screen.pick(screen.claims()[0])
    expect(screen.result).to_have_attribute("data-finds", "1")


def test_chain_names_the_place_for_the_previous_set_until_there_is_one(deal):
    screen = deal("chain", top=A_SET)
    place = screen.page.locator("#chain")
    assert style_of(place, "content", "::before") == '"Previous set"'
    screen.find(A_SET)
    assert style_of(place, "content", "::before") == "none"
    assert tuple(screen.codes("#chain")) == A_SET


def test_chains_previous_set_is_on_the_keys_8_9_and_0(deal, page):
    screen = deal("chain", top=A_SET)
    screen.find(A_SET)
    for key, code in zip("890", A_SET, strict=True):
        page.keyboard.press(key)
        assert screen.picked_codes() == {code}
        page.keyboard.press("Escape")
    screen.find(using=screen.type)


def test_a_chain_card_picked_again_in_flight_stays_picked_as_it_moves(deal):
    screen = deal("chain", top=A_SET)
    held = HeldClaims(screen.page)
    screen.pick([*A_SET, A_SET[1]])
    held.stop_holding()
    screen.await_turn(1)
    expect(screen.page.locator("#chain [aria-pressed=true]")).to_have_attribute(
        "data-card", A_SET[1]
    )


def test_a_chain_miss_is_explained_in_chains_terms(deal):
    screen = deal("chain", top=A_SET)
    screen.find(A_SET)
    screen.pick([*A_SET[:2], screen.codes()[0]])
    expect(screen.message).to_contain_text("exactly one card from the previous set")


def test_ultra_waits_for_a_fourth_card(deal):
    screen = deal("ultra")
    *three, fourth = screen.claims()[0]
    screen.pick(three)
    assert screen.picked_codes() == set(three)
    screen.find([fourth])


def test_daily_cards_stay_and_found_sets_are_listed_once(deal, page):
    screen = deal("daily")
    board, sets = screen.codes(), screen.claims()
    first, second = next((a, b) for a in sets for b in sets if len({*a, *b}) == 5)
    held = HeldClaims(page)
    screen.pick([*first, *second])
    held.stop_holding()
    screen.await_turn(2)
    screen.pick(first)
    expect(screen.message).to_contain_text("found that set already")
    expect(page.get_by_role("list", name="Sets found").get_by_role("img")).to_have_count(2)
    expect(page.locator("#state")).to_have_text("2 of 6 found")
    assert screen.codes() == board
    assert Game.objects.get().miss_count == 0


def test_a_past_daily_is_played_as_practice(clock, member_page):
    member_page.goto("/daily/")
    member_page.get_by_role("link", name="10 Mar 2026, not solved").click()
    member_page.get_by_role("button", name="Start").click()
    screen = Screen(member_page).ready()
    screen.finish()
    expect(screen.result).to_contain_text("This was a practice game")
