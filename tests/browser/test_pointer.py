import pytest
from playwright.sync_api import expect

from tests.browser.decks import A_SET, NEAR_MISS, TWO_SETS
from tests.browser.helpers import TOUCH, Screen, boxes, prefer, sign_in, style_of
from tests.browser.presses import ASSISTIVE_PRESSES, SEND_EVENTS

FIRST, SECOND, THIRD = A_SET


@pytest.fixture
def phone(new_page, player):
    page = new_page(**TOUCH)
    sign_in(page, player)
    return Screen.deal(page, player, top=TWO_SETS)


def touch(session, kind, *points):
    fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
    session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


@pytest.mark.sample
def test_a_card_is_picked_on_press_and_the_release_changes_nothing(screen):
    mouse = screen.page.mouse
    mouse.move(*screen.centre(FIRST))
    mouse.down()
    assert screen.picked_codes() == {FIRST}
    mouse.up()
    assert screen.picked_codes() == {FIRST}


def test_a_pick_is_drawn_in_the_next_frame_with_no_request(screen):
    # Chromium fetches the icon of the tab only after the page has loaded.
    screen.page.wait_for_load_state("networkidle")
    requests = []
    screen.page.on("request", lambda request: requests.append(request.url))
    screen.card(FIRST).evaluate(
        """card => card.addEventListener("pointerdown", () => {
          window.nextFrame = new Promise((resolve) =>
            requestAnimationFrame(() => resolve(getComputedStyle(card).boxShadow)));
        })"""
    )
    screen.pick([FIRST, SECOND])
    drawn = screen.page.evaluate("nextFrame")
    assert drawn == style_of(screen.card(FIRST), "box-shadow")
    assert drawn != style_of(screen.card(THIRD), "box-shadow")
    assert requests == []


def test_a_second_press_puts_a_card_back_and_escape_puts_all_back(screen):
    screen.pick([FIRST, SECOND, FIRST])
    assert screen.picked_codes() == {SECOND}
    screen.pick([THIRD])
    screen.page.keyboard.press("Escape")
    assert screen.picked_codes() == set()


def test_a_press_that_slides_to_another_card_counts_once(screen):
    mouse = screen.page.mouse
    mouse.move(*screen.centre(FIRST))
    mouse.down()
    mouse.move(*screen.centre(SECOND), steps=4)
    mouse.up()
    assert screen.picked_codes() == {FIRST}
    assert screen.page.evaluate("getSelection().toString()") == ""


def test_the_right_button_picks_nothing(screen):
    screen.card(FIRST).click(button="right")
    assert screen.picked_codes() == set()


def test_a_press_on_a_card_that_is_still_fading_in_counts_once(screen):
    session = screen.page.context.new_cdp_session(screen.page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    screen.find(A_SET)
    new = screen.codes()[0]
    assert float(style_of(screen.card(new).locator(".face"), "opacity")) < 1
    screen.pick([new])
    assert screen.picked_codes() == {new}


def test_a_press_held_while_its_card_is_replaced_does_not_pick_the_new_card(screen):
    screen.pick([FIRST, SECOND])
    screen.page.mouse.move(*screen.centre(THIRD))
    screen.page.mouse.down()
    screen.await_turn(1)
    screen.page.mouse.up()
    assert screen.picked_codes() == set()


def test_a_find_swaps_only_its_own_slots(screen):
    faces = screen.cards.locator(".face")
    faces.evaluate_all("faces => faces.forEach(face => (face.isOld = true))")
    screen.find(A_SET)
    are_old = faces.evaluate_all("faces => faces.map(face => face.isOld === true)")
    assert are_old[:12] == [False] * 3 + [True] * 9
    expect(screen.page.locator("#state")).to_have_text("1 found 78 cards left")


def test_a_miss_gives_its_reason_and_cost_and_marks_its_cards_until_the_next_pick(deal):
    screen = deal(top=NEAR_MISS)
    marked = screen.page.locator("[data-missed]")
    screen.pick(NEAR_MISS)
    expect(screen.message).to_have_text("+3 s Not a set: two are striped and one is open.")
    expect(marked).to_have_count(3)
    assert style_of(screen.card(NEAR_MISS[0]), "outline-style") == "dotted"
    assert screen.clock.inner_text() >= "0:03"
    screen.pick(NEAR_MISS[:1])
    expect(marked).to_have_count(0)


def test_a_finger_picks_on_touch_and_neither_scrolls_nor_picks_again_as_it_slides(phone):
    session = phone.page.context.new_cdp_session(phone.page)
    before = boxes(phone.cards)
    x, y = phone.centre(FIRST)
    touch(session, "touchStart", (x, y))
    expect(phone.picked).to_have_count(1)
    for step in range(1, 5):
        touch(session, "touchMove", (x, y + 50 * step))
    touch(session, "touchEnd")
    assert phone.picked_codes() == {FIRST}
    assert boxes(phone.cards) == before


def test_two_fingers_pick_two_cards_and_do_not_zoom(phone):
    session = phone.page.context.new_cdp_session(phone.page)
    (left, y), (right, _) = phone.centre(FIRST), phone.centre(SECOND)
    touch(session, "touchStart", (left, y), (right, y))
    for step in range(1, 6):
        touch(session, "touchMove", (left - 10 * step, y), (right + 30 * step, y))
    touch(session, "touchEnd")
    expect(phone.picked).to_have_count(2)
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_double_tap_neither_zooms_nor_leaves_a_trace(phone):
    def looks(code):
        names = ("box-shadow", "background-color", "border-color", "outline-style")
        return [style_of(phone.card(code), name) for name in names]

    phone.tap([FIRST])
    expect(phone.picked).to_have_count(1)
    phone.tap([FIRST])
    expect(phone.picked).to_have_count(0)
    assert looks(FIRST) == looks(SECOND)
    assert phone.page.evaluate("visualViewport.scale") == 1


@pytest.mark.sample
def test_a_game_can_be_played_by_touch_and_a_stray_tap_does_not_dismiss_its_result(phone, player):
    page = phone.page
    screen = Screen.deal(page, player, "junior")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    screen.finish(using=screen.tap)
    again = page.get_by_role("button", name="Play again")
    assert style_of(again, "pointer-events") == "none"

    page.clock.resume()
    again.tap()
    expect(screen.cards.first).to_be_visible()
    assert player.games.filter(mode="junior").count() == 2


def test_each_kind_of_assistive_press_picks_once(screen):
    for name, events in ASSISTIVE_PRESSES.items():
        for picked in ({FIRST}, set()):
            screen.card(FIRST).evaluate(SEND_EVENTS, events)
            assert screen.picked_codes() == picked, name


def test_enter_picks_just_after_a_tap(phone):
    phone.tap([FIRST])
    phone.card(SECOND).press("Enter")
    assert phone.picked_codes() == {FIRST, SECOND}


def test_sound_is_asked_for_again_when_the_first_touch_lifts(new_page, player):
    prefer(player, sound=True)
    page = new_page(**TOUCH)
    sign_in(page, player)
    page.add_init_script("AudioContext.prototype.resume = () => (window.askedAt = event?.type)")
    Screen.deal(page, player, top=TWO_SETS).tap([FIRST])
    assert page.evaluate("askedAt") in {"pointerup", "touchend"}
