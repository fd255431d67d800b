from tests.cross_browser.window import CARDS
from tests.playing import begin, find

RING_PX = 6


def test_the_current_page_is_underlined_in_the_navigation(window):
    window.open("/learn/")
    line = "getComputedStyle(one).textDecorationLine"
    assert window.read(".site-nav [aria-current]", line) == ["underline"]


def test_the_rings_of_a_review_lie_inside_the_box_that_webkit_clips(window, player):
    game = begin(player, "junior")
    while game.is_running:
        find(game)
    window.open(f"{game.get_absolute_url()}review/")
    [table] = window.boxes(".step-table")
    assert min(card["left"] for card in window.boxes(".laid .face")) - table["left"] >= RING_PX


def test_text_at_twice_its_size_leaves_every_card_in_view(window):
    window.deal()
    window.run("document.documentElement.style.fontSize = '200%'")
    width, height = window.run("return [innerWidth, innerHeight]")
    for box in window.boxes(CARDS):
        assert 0 <= box["left"] <= box["right"] <= width
        assert 0 <= box["top"] <= box["bottom"] <= height
