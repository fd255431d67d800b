"""However a card is pressed it is picked once, and the browser's own features keep out of it."""

import re

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton

from tests.browser.decks import A_SET, TWO_SETS
from tests.browser.presses import ASSISTIVE_PRESSES, SEND_EVENTS

FIRST, SECOND, THIRD = A_SET
DO_DEFAULT_ACTION = """
const service = Cc["@mozilla.org/accessibilityService;1"].getService(Ci.nsIAccessibilityService);
window.keptAlive = service;
const search = (node) => {
  if (node.id === arguments[0]) return node;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const found = search(child);
    if (found) return found;
  }
};
const browser = service.getAccessibleFor(gBrowser.selectedBrowser);
const button = browser && search(browser);
button?.doAction(0);
return Boolean(button);
"""


@pytest.fixture
def board(window):
    window.deal(top=TWO_SETS)
    return window


def test_mouse_enter_space_and_assistive_tools_each_pick_once(board):
    presses = [
        lambda: board.click([FIRST]),
        lambda: board.card(FIRST).send_keys(Keys.ENTER),
        lambda: board.card(FIRST).send_keys(Keys.SPACE),
    ]
    for events in ASSISTIVE_PRESSES.values():
        script = f"({SEND_EVENTS})(...arguments)"
        presses.append(lambda s=script, e=events: board.run(s, board.card(FIRST), e))
    for press in presses:
        press()
        assert board.picked_codes() == {FIRST}
        press()
        assert board.picked_codes() == set()


def test_a_drag_picks_its_first_card_and_selects_nothing(board):
    board.actions().drag_and_drop(board.card(FIRST), board.wait_for("#clock")).perform()
    assert board.picked_codes() == {FIRST}
    assert board.run("return getSelection().toString()") == ""
    board.click([SECOND])
    assert board.picked_codes() == {FIRST, SECOND}


# WebKit's driver releases the left button, whichever it pressed.
@pytest.mark.firefox_only
@pytest.mark.parametrize("button", [MouseButton.MIDDLE, MouseButton.RIGHT], ids=["middle", "right"])
def test_another_button_picks_nothing_and_does_not_swallow_the_next_press(board, button):
    actions = board.actions().move_to_element(board.card(FIRST))
    actions.w3c_actions.pointer_action.pointer_down(button).pointer_up(button)
    actions.perform()
    board.click([SECOND])
    assert board.picked_codes() == {SECOND}


def test_a_game_goes_on_after_back(board):
    board.find(board.click)
    before = board.codes()
    board.wait_for("#play a[href='/']").click()
    board.wait_for("form [name=mode][value=junior]")
    board.driver.back()
    board.until(lambda: board.codes() == before)
    board.find(board.click)
    # The page reloads itself, and htmx logs any request that the reload cuts short.
    cut_short = re.compile(r"htmx:(afterRequest|sendAbort|sendError)")
    assert [error for error in board.take_errors() if not cut_short.search(error)] == []


def test_a_game_goes_on_in_a_page_that_a_translator_rewrites(board):
    board.run(
        """const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const all = [];
        while (texts.nextNode()) all.push(texts.currentNode);
        for (const text of all.filter((one) => one.data.trim() && one.parentElement.translate)) {
          const font = document.createElement("font");
          text.replaceWith(Object.assign(font, { textContent: "mot" }));
        }"""
    )
    assert board.read("#clock", "one.translate") == [False]
    board.miss(board.click)
    board.find(board.type)
    board.wait_for("[data-move=give-up] font").click()
    board.wait_for("dialog[open] [value=yes] font").click()
    board.wait_for("#ending-title")


@pytest.mark.firefox_only
def test_a_screen_reader_picks_once_through_firefoxs_own_interface(board):
    for slot, picked in (("slot-0", {FIRST}), ("slot-1", {FIRST, SECOND}), ("slot-0", {SECOND})):
        with board.firefox_itself():
            board.until(lambda slot=slot: board.run(DO_DEFAULT_ACTION, slot))
        board.until(lambda picked=picked: board.picked_codes() == picked)


def test_a_stray_key_is_kept_from_the_browsers_search(board):
    board.run("window.typed = []; addEventListener('keypress', (event) => typed.push(event.key))")
    board.press("/", "'", ";")
    board.type([FIRST])
    assert board.picked_codes() == {FIRST}
    # Firefox opens its search on this event, which a cancelled key never sends.
    assert board.run("return typed") == []
