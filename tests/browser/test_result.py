import pytest
from playwright.sync_api import expect

from games.engine import code_of
from tests.browser.helpers import LAPTOP, Screen, axe_violations, boxes, sign_in, size, style_of
from tests.browser.network import HeldRequests
from tests.playing import begin, board_of, find


def set_a_best(page, player):
    """All but the last find are made off the page."""
    sign_in(page, player)
    game = begin(player, "sprint10")
    for _ in range(9):
        find(game)
    with page.expect_response("**/result*.css") as styles:
        page.goto(game.get_absolute_url())
    styles.value.finished()
    screen = Screen(page).ready()
    screen.pick(map(code_of, board_of(game).sets[0]))
    expect(screen.result).to_be_visible()
    return screen


@pytest.mark.parametrize("viewport", [size(375, 664), size(320, 454), size(667, 320)], ids=str)
def test_a_best_is_celebrated_with_play_again_in_reach(new_page, player, viewport):
    page = new_page(viewport=viewport)
    screen = set_a_best(page, player)
    button = page.get_by_role("button", name="Play again")

    assert style_of(page.locator(".confetti .piece").first, "animation-name") == "confetti-fall"
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    screen.ready()


@pytest.mark.parametrize("viewport", [size(375, 664), LAPTOP], ids=str)
def test_the_details_follow_the_result_and_move_none_of_it(new_page, player, viewport):
    page = new_page(viewport=viewport, reduced_motion="reduce")
    held = HeldRequests(page, "**/details/")
    set_a_best(page, player)
    parts = page.locator(".ending-lead > *, .ending-side > :not(#day)")
    before = boxes(parts)

    held.take().continue_()

    expect(page.locator("#result #day")).to_contain_text("Today")
    expect(page.get_by_role("heading", name="Each find")).to_be_visible()
    assert (boxes(parts), page.locator("#day").count()) == (before, 1)


@pytest.mark.sample
def test_reduced_motion_keeps_the_news_and_drops_the_confetti(new_page, player):
    page = new_page(reduced_motion="reduce")
    screen = set_a_best(page, player)

    expect(screen.result).to_contain_text("Your first personal best")
    expect(page.locator(".confetti")).to_be_hidden()
    expect(page.get_by_role("heading", name="Each find")).to_be_visible()
    assert axe_violations(page) == []
