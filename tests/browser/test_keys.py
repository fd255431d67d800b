import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.decks import A_SET, GROWS_TO_15, opening_with
from tests.browser.helpers import LAPTOP, PHONE, boxes, prefer
from tests.browser.network import HeldClaims


def send_key(page, **event):
    """Press a key as another layout would report it. Says whether the page kept it to itself."""
    return page.evaluate(
        """event => !document.body.dispatchEvent(
          new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...event }))""",
        event,
    )


@pytest.mark.parametrize(
    ("viewport", "lines", "along", "across"),
    [
        (LAPTOP, "qaz wsx edc rfv tgb yhn ujm", "x", "y"),
        (PHONE, "123 qwe asd zxc rty fgh vbn", "y", "x"),
    ],
    ids=["three rows", "three columns"],
)
def test_the_keys_lie_as_the_cards_do(deal, page, viewport, lines, along, across):
    page.set_viewport_size(viewport)
    screen = deal(top=opening_with(21))
    places = boxes(screen.cards)
    starts, offsets = (sorted({box[axis] for box in places}) for axis in (along, across))
    for start, line in zip(starts, lines.split(), strict=True):
        for offset, key in zip(offsets, line, strict=True):
            page.keyboard.press(key)
            [box] = boxes(page.locator(f'[aria-pressed=true][aria-keyshortcuts="{key}"]'))
            assert (box[along], box[across]) == (start, offset)
            page.keyboard.press("Escape")


def test_the_keys_change_when_the_screen_is_turned(screen):
    screen.page.set_viewport_size(PHONE)
    expect(screen.cards.first).to_have_attribute("aria-keyshortcuts", "1")
    screen.page.keyboard.press("1")
    assert screen.picked_codes() == {A_SET[0]}


def test_azerty_and_dvorak_pick_by_position(screen):
    send_key(screen.page, code="KeyQ", key="a")
    send_key(screen.page, code="KeyZ", key=";")
    assert screen.picked_codes() == {A_SET[0], A_SET[2]}


def test_three_columns_on_a_laptop_have_their_keys_in_rows(deal, page, player):
    prefer(player, board_shape="columns")
    screen = deal(top=A_SET)
    assert len({box["y"] for box in boxes(screen.cards)[:3]}) == 1
    page.keyboard.type("123")
    screen.await_turn(1)


def test_own_keys_are_the_ones_typed_on_azerty_with_no_layout_map(deal, page, player):
    page.add_init_script("delete Navigator.prototype.keyboard")
    prefer(player, key_preset="custom", own_keys="aé1qsdwxcrty")
    screen = deal(top=A_SET)
    send_key(page, code="KeyQ", key="A", modifierCapsLock=True)
    send_key(page, code="Digit2", key="é")
    assert screen.picked_codes() == set(A_SET[:2])
    send_key(page, code="Digit1", key="&")
    screen.await_turn(1)


def test_own_keys_leave_chain_its_keys(deal, player):
    prefer(player, key_preset="custom", own_keys="poiuytrewqlkjhgfdsamnbvcxz")
    screen = deal("chain")
    screen.find(using=screen.type)
    screen.find(using=screen.type)


def test_space_puts_the_picks_back_unless_a_button_has_the_focus(screen):
    keyboard = screen.page.keyboard
    keyboard.type("qa ")
    assert screen.picked_codes() == set()
    keyboard.press("q")
    screen.card(A_SET[1]).press("Space")
    assert screen.picked_codes() == set(A_SET[:2])
    screen.page.get_by_role("button", name="Give up").press("Space")
    expect(screen.page.get_by_role("button", name="Keep playing")).to_be_visible()
    assert screen.picked_codes() == set(A_SET[:2])


def test_labels_show_what_is_printed_on_the_players_keys(deal, page):
    page.add_init_script('navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"]])')
    expect(deal().cards.first).to_have_attribute("data-key", "a")


@pytest.mark.parametrize("key", ["q", "Enter"])
def test_a_held_key_picks_once(screen, key):
    screen.cards.first.focus()
    for _ in range(4):
        screen.page.keyboard.down(key)
    assert screen.picked_codes() == {A_SET[0]}


def test_a_held_enter_does_not_answer_the_question_that_it_opens(screen):
    screen.page.get_by_role("button", name="Give up").focus()
    for _ in range(2):
        screen.page.keyboard.down("Enter")
    expect(screen.page.get_by_role("button", name="Keep playing")).to_be_focused()


def test_caps_lock_does_no_harm(screen):
    send_key(screen.page, code="KeyQ", key="Q", modifierCapsLock=True)
    assert screen.picked_codes() == {A_SET[0]}


def test_browser_shortcuts_are_left_to_the_browser(screen):
    for modifier in ("ctrlKey", "metaKey", "altKey"):
        assert not send_key(screen.page, code="KeyR", key="r", **{modifier: True})
    assert not send_key(screen.page, code="F5", key="F5")
    assert not send_key(screen.page, code="ArrowLeft", key="ArrowLeft", altKey=True)
    assert screen.picked_codes() == set()
    assert send_key(screen.page, code="KeyR", key="r")


def test_card_keys_can_be_turned_off_and_enter_still_works(deal, page, player):
    prefer(player, card_keys=False)
    screen = deal()
    page.keyboard.press("q")
    assert screen.picked_codes() == set()
    expect(page.locator("#board [aria-keyshortcuts]")).to_have_count(0)
    screen.cards.first.press("Enter")
    expect(screen.picked).to_have_count(1)


def test_card_keys_rest_while_a_question_is_open(screen):
    screen.press("Give up")
    screen.page.keyboard.press("q")
    assert screen.picked_codes() == set()


@pytest.mark.sample
def test_an_evening_of_play_needs_no_mouse(deal, page, player):
    screen = deal("sprint10")
    screen.finish(using=screen.type)
    page.keyboard.press("Control+Enter")
    screen.ready()
    games = player.games.order_by("pk").values_list("mode", "turn")
    assert list(games) == [("sprint10", 10), ("sprint10", 0)]


def test_ctrl_enter_waits_for_a_claim_in_flight(screen, player):
    first = player.games.get()
    held = HeldClaims(screen.page)
    screen.type(A_SET)
    screen.page.keyboard.press("Control+Enter")
    with screen.page.expect_navigation():
        held.stop_holding()
    screen.ready()
    first.refresh_from_db()
    assert (first.turn, first.status) == (1, Game.Status.ABANDONED)


def test_a_game_can_be_played_with_tab_arrows_and_enter_alone(deal, page):
    screen = deal("junior")

    def walk_to_and_pick(codes):
        for code in codes:
            here = int(page.evaluate("document.activeElement.id").removeprefix("slot-"))
            there = screen.codes().index(code)
            right, down = there // 3 - here // 3, there % 3 - here % 3
            keys = ["ArrowRight"] * right + ["ArrowLeft"] * -right
            for key in keys + ["ArrowDown"] * down + ["ArrowUp"] * -down + ["Enter"]:
                page.keyboard.press(key)

    for _ in ("Home", "Hint", "Pause", "Give up", "Restart", "Sound", "Settings", "a card"):
        page.keyboard.press("Tab")
    expect(screen.cards.first).to_be_focused()
    screen.finish(using=walk_to_and_pick)
    expect(screen.result).to_have_attribute("data-misses", "0")
    expect(screen.result.get_by_role("heading")).to_be_focused()


def test_the_focus_stays_on_the_board_when_its_slot_goes(deal):
    screen = deal(top=GROWS_TO_15)
    screen.find(A_SET)
    screen.cards.last.focus()
    screen.find(using=screen.type)
    expect(screen.cards).to_have_count(12)
    expect(screen.cards.last).to_be_focused()
