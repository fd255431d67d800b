import pytest
from playwright.sync_api import expect

from tests.browser.decks import A_SET, NEAR_MISS
from tests.browser.helpers import SMALL_PHONE, axe_violations, prefer

NOTE_ANIMATIONS = """
window.moved = [];
document.addEventListener("animationstart", (event) => moved.push(event.animationName));
const animate = Element.prototype.animate;
Element.prototype.animate = function (...options) {
  moved.push("shake");
  return animate.apply(this, options);
};
"""


def faults_in_either_theme(page):
    """The light theme is audited as the page stands, and the dark one on the smallest phone."""
    viewport = page.viewport_size
    faults = axe_violations(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(SMALL_PHONE)
    faults += axe_violations(page)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("The page scrolls sideways.")
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(viewport)
    return faults


@pytest.mark.sample
def test_axe_finds_nothing_from_the_deal_to_giving_up(deal, page, player):
    prefer(player, key_labels=True, colour_marks=True)
    screen = deal(top=NEAR_MISS)
    screen.pick([*NEAR_MISS, NEAR_MISS[0]])
    expect(screen.message).to_contain_text("Not a set")
    assert faults_in_either_theme(page) == []
    screen.press("Pause")
    assert faults_in_either_theme(page) == []
    screen.press("Make it practice")
    expect(screen.message).to_contain_text("Paused")
    assert faults_in_either_theme(page) == []
    screen.press("Give up")
    screen.press("Yes, give up")
    expect(page.locator("#sets-left")).to_be_visible()
    assert faults_in_either_theme(page) == []


@pytest.mark.parametrize("mode", ["chain", "daily"])
def test_axe_finds_nothing_on_a_board_with_cards_set_apart(deal, mode):
    screen = deal(mode)
    screen.find()
    assert faults_in_either_theme(screen.page) == []


def test_cards_have_names_in_words(deal):
    screen = deal(top=("2210", "0101"))
    expect(screen.cards.nth(0)).to_have_accessible_name("three striped red squiggles")
    expect(screen.cards.nth(1)).to_have_accessible_name("one solid green diamond")


def test_finds_new_cards_and_misses_are_announced_in_a_region_that_stays(screen):
    region = screen.page.get_by_role("status").element_handle()
    screen.find(A_SET)
    new_cards = ", ".join(screen.cards.nth(slot).get_attribute("aria-label") for slot in range(3))
    assert f"Found set 1. New cards: {new_cards}." in region.text_content()
    screen.pick(screen.non_set())
    expect(screen.message).to_contain_text("Not a set")
    assert "Not a set" in region.text_content()


@pytest.mark.parametrize(
    ("motion", "moves"), [("no-preference", {"deal", "shake"}), ("reduce", set())]
)
def test_nothing_moves_for_a_player_who_asks_for_reduced_motion(deal, page, motion, moves):
    page.emulate_media(reduced_motion=motion)
    page.add_init_script(NOTE_ANIMATIONS)
    screen = deal(top=NEAR_MISS)
    screen.pick(NEAR_MISS)
    expect(screen.message).to_contain_text("Not a set")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert set(page.evaluate("moved")) == moves
