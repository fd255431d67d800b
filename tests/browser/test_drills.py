"""Drills on the board, by pointer and by key."""

from time import time

import pytest
from playwright.sync_api import expect

from games.engine import DRILLS, parse_code
from games.training.services.drills import Plan, deal_drill, plan_drill
from tests.browser.helpers import (
    LAPTOP,
    SMALL_PHONE,
    Screen,
    axe_violations,
    boxes,
    is_set,
    size,
)
from tests.browser.network import HeldClaims
from tests.games.training.drilling import play_with_slow_boards
from tests.playing import chance

THE_SET = ("0000", "0001", "0002")
SIX = (*THE_SET, "0110", "1020", "2201")
# Two given cards, then the options. The first option is the answer.
THIRD = ("0000", "0001", "0002", "0012", "0112", "1112", "1102", "1002")
FIFTEEN = (*SIX, "1111", "1112", "1121", "1211", "2111", "2222", "2212", "2122", "1222")


class DrillScreen(Screen):
    def claims(self):
        given = self.page.locator("[data-given]").evaluate_all(
            "all => all.map(c => c.dataset.given)"
        )
        if not given:
            return super().claims()
        return [(code,) for code in self.codes() if is_set((*given, code))]


def open_game(page, game):
    screen = DrillScreen.open(page, game)
    screen.game = game
    return screen


@pytest.fixture
def drill(member_page, player):
    """Opens a drill of these boards."""

    def open_drill(*boards):
        plan = Plan(player, chance, script=[tuple(map(parse_code, board)) for board in boards])
        plan.drill.retried = [None] * len(boards)
        return open_game(member_page, deal_drill(plan, DRILLS["workout"]))

    return open_drill


@pytest.mark.sample("workout")
@pytest.mark.parametrize("name", DRILLS)
def test_each_drill_is_played_to_its_result_by_mouse_and_by_key(member_page, player, clock, name):
    play_with_slow_boards(player, clock, slow_turns=(3, 6))
    game = deal_drill(plan_drill(player, DRILLS[name], None, chance), DRILLS[name])
    screen = open_game(member_page, game)

    for turn in range(len(game.script)):
        expect(member_page.locator("#state")).to_have_text(f"{turn + 1} of {len(game.script)}")
        screen.find(using=screen.type if turn % 2 else screen.pick)

    expect(screen.result).to_have_attribute("data-misses", "0")
    expect(member_page.locator("#add-ons")).to_be_attached()
    expect(member_page.locator("#ending-title")).to_be_focused()


def test_a_wrong_third_card_says_why_and_costs_one_miss_however_often_it_is_pressed(drill):
    screen = drill(THIRD)
    held = HeldClaims(screen.page)
    screen.pick(["0012", "0012"])
    held.stop_holding()

    expect(screen.message).to_contain_text("Not a set: two are solid and one is striped.")
    screen.find()
    expect(screen.result).to_have_attribute("data-misses", "1")


def test_a_double_click_on_a_third_card_does_not_answer_the_next_board(drill):
    screen = drill(THIRD, (*THIRD[:2], *THIRD[:1:-1]))
    screen.find()

    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)

    screen.find()
    expect(screen.result).to_have_attribute("data-misses", "0")


@pytest.mark.parametrize(("gap_s", "misses"), [(0.2, "0"), (0.6, "1")])
def test_only_a_later_tap_in_the_same_place_answers_the_next_board(drill, gap_s, misses):
    screen = drill(THIRD, (*THIRD[:2], *THIRD[:1:-1]))
    x, y = screen.centre(THIRD[2])
    device, start = screen.page.context.new_cdp_session(screen.page), time()

    def tap(at):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            device.send("Input.dispatchTouchEvent", touch)

    tap(start)
    screen.await_turn(1)
    tap(start + gap_s)

    screen.find()
    expect(screen.result).to_have_attribute("data-misses", misses)


@pytest.mark.parametrize(("board", "early"), [(SIX, ["0110", "0000"]), (THIRD, ["0012"])])
def test_picks_made_before_the_next_board_came_do_not_reach_it(drill, board, early):
    screen = drill(board, board, board)
    held = HeldClaims(screen.page)
    screen.type([*screen.claims()[0] * 2, *early])
    held.stop_holding()
    screen.await_turn(2)

    expect(screen.page.locator("[aria-pressed=true], [data-sent]")).to_have_count(0)
    screen.find()
    expect(screen.result).to_have_attribute("data-misses", "0")


def test_the_next_board_is_on_show_before_the_reply_and_its_claims_name_its_turn(drill):
    screen = drill(SIX, THIRD, FIFTEEN)
    held = HeldClaims(screen.page)
    screen.type(THE_SET)
    assert (screen.codes(), screen.claims()) == (list(THIRD[2:]), [(THIRD[2],)])
    expect(screen.page.locator("#given [data-given]")).to_have_count(2)

    screen.type([THIRD[3], THIRD[2]])
    held.take().continue_()
    screen.await_turn(1)
    assert (screen.codes(), screen.page.locator("#given").count()) == (list(FIFTEEN), 0)
    held.stop_holding()
    screen.await_turn(2)
    assert list(screen.game.misses.values_list("turn", flat=True)) == [1]


def bright_codes(page):
    bright = page.locator("#board .card:not(.is-dimmed)")
    return bright.evaluate_all("cards => cards.map(card => card.dataset.card)")


def walk_to_the_end(screen, step):
    """Gives what each step said."""
    expect(screen.page.locator("#walk")).to_be_visible()
    said = [screen.message.inner_text()]
    while "Pick" not in said[-1]:
        step(screen)
        said.append(screen.message.inner_text())
        assert said[-1] not in said[:-1]
    return said


def press_next(screen):
    screen.press("Next step")


@pytest.mark.sample
@pytest.mark.parametrize(
    "step",
    [press_next, lambda screen: screen.page.keyboard.press("Enter")],
    ids=["pointer", "key"],
)
def test_show_me_walks_to_the_set_and_leaves_the_find_to_the_player(member_page, drill, step):
    screen = drill(SIX, SIX)
    screen.press("Show me")
    expect(screen.message).to_contain_text("Look among them first.")
    expect(member_page.locator("[data-hinted]")).to_have_count(0)
    assert 3 < len(bright_codes(member_page)) < len(SIX)

    *_, why, _ = walk_to_the_end(screen, step)
    assert "all different" in why
    assert bright_codes(member_page) == list(THE_SET)
    step(screen)
    expect(screen.message).to_contain_text("Look among them first.")
    assert screen.turn() == 0

    screen.find()
    expect(member_page.locator("[data-hinted], .is-dimmed, #walk")).to_have_count(0)
    assert not screen.game.misses.exists()


def test_a_walk_keeps_its_place_through_a_miss_and_a_pause(member_page, drill):
    member_page.clock.install()
    screen = drill(THIRD, THIRD)
    screen.press("Show me")
    press_next(screen)
    second = screen.message.inner_text()

    screen.pick(["1002"])
    expect(screen.message).to_contain_text("Not a set")
    member_page.clock.run_for(9500)
    assert screen.message.inner_text() == second
    screen.press("Pause")
    screen.press("Resume")
    expect(screen.message).to_have_text(second, use_inner_text=True)
    assert bright_codes(member_page) == ["0002", "0012", "0112"]


def test_a_stall_leads_to_the_set_and_then_pauses_for_a_player_who_has_gone(member_page, drill):
    member_page.clock.install()
    screen = drill(SIX, SIX, SIX)

    member_page.clock.run_for(30_500)
    walk_to_the_end(screen, lambda screen: member_page.clock.run_for(9250))
    member_page.clock.run_for(30_500)
    expect(screen.message).to_contain_text("Paused")
    member_page.clock.run_for(60_000)

    screen.press("Resume")
    screen.ready().find()
    assert set(screen.game.hints.values_list("turn", flat=True)) == {0}


def test_a_hidden_tab_does_not_stall(member_page, drill):
    member_page.clock.install()
    screen = drill(THIRD, THIRD)
    member_page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")

    member_page.clock.run_for(60_000)

    screen.find()
    assert not screen.game.hints.exists()


def test_control_enter_starts_the_drill_again(drill):
    screen = drill(SIX, SIX)
    screen.find()

    screen.page.keyboard.press("Control+Enter")

    expect(screen.page.locator("#state")).to_have_text("1 of 20")


@pytest.mark.parametrize("viewport", [SMALL_PHONE, size(667, 375), LAPTOP], ids=str)
def test_every_kind_of_board_fits_and_lies_in_the_same_places_face_down(
    member_page, drill, viewport
):
    member_page.set_viewport_size(viewport)
    screen = drill(THIRD, SIX, FIFTEEN[:12], FIFTEEN)
    cards, frame = member_page.locator("#table .card"), member_page.locator("#table, #message")
    first_frame = boxes(frame)

    for _ in range(4):
        face_up = boxes(cards)
        screen.press("Pause")
        expect(screen.cards).to_have_count(0)
        assert boxes(cards) == face_up
        screen.press("Resume")
        screen.ready().press("Show me")
        expect(member_page.locator("#next-step")).to_be_visible()

        assert boxes(frame) == first_frame
        for box in face_up + boxes(member_page.locator("#walk")):
            assert 0 <= box["left"] < box["right"] <= viewport["width"]
            assert 0 <= box["top"] < box["bottom"] <= viewport["height"]
        screen.find()


def test_a_drill_its_result_and_its_review_pass_axe(member_page, drill):
    screen = drill(THIRD)
    assert axe_violations(member_page) == []
    screen.press("Show me")
    expect(member_page.locator("#next-step")).to_be_visible()
    assert axe_violations(member_page) == []
    screen.find()
    expect(member_page.locator("#add-ons")).to_be_attached()
    assert axe_violations(member_page) == []
    member_page.get_by_role("link", name="Review").click()
    expect(member_page.locator("#step")).to_be_visible()
    assert axe_violations(member_page) == []
