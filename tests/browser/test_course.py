import re

import pytest
from playwright.sync_api import expect

from games.engine import code_of
from games.learning import boards
from games.models import Game
from tests.browser.helpers import SMALL_PHONE, Screen, axe_violations, boxes, is_set
from tests.games.training.racers import add_races


def move(page, press):
    scene = page.locator("#scene").element_handle()
    press()
    page.wait_for_function("scene => !scene.isConnected", arg=scene)


def follow_the_hints(page):
    """One move of a player who knows nothing."""
    buttons = page.locator('[value="next"], [value="hint"]')
    if page.locator("a.primary").count():
        with page.expect_navigation():
            page.locator("a.primary").tap()
    elif buttons.count():
        move(page, buttons.tap)
    elif told := re.search("Choose “(.+)”", page.locator("#say").inner_text()):
        move(page, page.get_by_role("button", name=told[1], exact=True).tap)
    else:
        move(page, lambda: [card.tap() for card in page.locator("button[data-hinted]").all()])


def play_the_course(page):
    """By touch, with everything in view on a small phone."""
    for _ in range(4):
        with page.expect_navigation():
            page.locator("a.primary").tap()
        expect(page.locator("#say")).to_be_focused()
        while page.locator("#say").count():
            for box in boxes(page.locator("#say, .card, .moves > *")):
                assert 0 <= box["y"] <= 568 - box["height"]
                assert 0 <= box["x"] <= 320 - box["width"]
                assert box["height"] >= 44
            follow_the_hints(page)
        expect(page).to_have_url(re.compile("/done/$"))
    expect(page.get_by_role("heading", name="You know the whole method!")).to_be_visible()
    assert not axe_violations(page)


@pytest.mark.sample
@pytest.mark.parametrize(("width", "keys"), [(1280, "qazwsxedcrfv"), (390, "123qweasdzxc")])
def test_a_board_is_played_with_the_keys_of_a_game(new_page, width, keys):
    page, table = new_page(viewport={"width": width, "height": 800}), boards.ACROSS[2]
    page.goto("/learn/method/across/3/")
    right = [keys[table.cards.index(card)] for card in table.sets[0]]
    wrong = [*right[:2], next(key for key in keys if key not in right)]
    first = page.locator(f'[data-card="{code_of(table.sets[0][0])}"]')
    for typed, said in ((wrong, "Not a set: two "), (right, "You found a set!")):
        expect(first).to_have_attribute("aria-keyshortcuts", right[0])
        page.keyboard.type("".join(typed))
        expect(page.locator("#say")).to_contain_text(said)
        expect(page.locator("#say")).to_be_focused()
        assert not axe_violations(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Lesson done!")).to_be_visible()


def lit(page, cards):
    return page.locator(f"{cards}:not(.is-dimmed)")


def test_a_guest_goes_from_the_course_through_a_stall_and_its_review_to_a_drill(new_page, clock):
    page = new_page(viewport=SMALL_PHONE, has_touch=True, reduced_motion="reduce")
    page.goto("/train/")
    expect(page.locator("#coach")).to_have_attribute("data-advice", "more-games")
    page.get_by_role("link", name="Learn how to search").tap()
    page.wait_for_url("**/learn/method/")
    play_the_course(page)

    page.locator(".onward .primary").tap()
    screen = Screen(page).ready()
    clock.advance(seconds=90)
    screen.press("Hint")
    screen.press("Make it practice")
    expect(page.locator("#state")).to_have_attribute("data-look", re.compile(r"\d"))
    look = page.locator("#state").get_attribute("data-look").split()
    assert len(look) < screen.cards.count()
    expect(lit(page, "#board button[data-card]")).to_have_count(len(look))
    screen.find(next(codes for codes in screen.claims() if {*codes} <= {*look}), using=screen.tap)

    def tap_soon(codes):
        clock.advance(seconds=2)
        screen.tap(codes)

    screen.finish(using=tap_soon)
    expect(page.locator("#long-searches")).to_contain_text("One board took")
    page.get_by_role("link", name="Take another look").tap()
    expect(page.locator("#step h2")).to_contain_text("Board 1 of")
    page.wait_for_load_state()
    for step in page.locator("#guide [data-look]").all():
        page.locator("#guide-next").tap()
        expect(step).to_be_visible()
    found = step.get_attribute("data-look").split()
    assert is_set(found)
    assert {*found} <= {*look}
    expect(lit(page, ".laid li")).to_have_count(3)

    # The coach needs more games than a browser has time to play.
    guest = Game.objects.get().player
    assert guest.is_guest
    add_races(guest, 12, clock=clock, likeness=0.3)
    page.locator(".site-nav").get_by_role("link", name="Train").tap()
    expect(page.locator("#coach")).to_have_attribute("data-advice", "unlike")
    screen.press("Train this")
    screen.ready().press("Show me")
    expect(page.locator("#walk .step")).to_be_visible()
    screen.finish(using=tap_soon)
    assert guest.games.latest("created_at").mode == "unlike"
    page.goto("/train/")
    expect(page.locator("#progress")).to_have_attribute("data-trained", "unlike")
