import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.helpers import Screen, fill_sign_in, fill_sign_up, is_set


def start_as_guest(page, button="Play now", on="/"):
    page.goto(on)
    page.get_by_role("button", name=button).click()
    return Screen(page).ready()


def hinted(page):
    return page.locator("[data-hinted]")


@pytest.mark.sample
def test_a_visitor_plays_in_one_click_and_is_told_what_to_look_for(page):
    screen = start_as_guest(page)
    expect(screen.message).to_contain_text("all the same or all different")
    expect(screen.message).to_contain_text("There is always a set on the board.")
    screen.find()
    assert Game.objects.get().player.is_guest


def test_a_guests_result_reaches_the_leaderboard_once_they_sign_up(page):
    screen = start_as_guest(page, "Play Junior", on="/modes/")
    screen.finish()
    time, address = screen.result.get_by_role("heading").inner_text(), page.url
    page.goto("/leaderboards/?mode=junior")
    expect(page.locator("main")).not_to_contain_text(time)

    page.goto(address)
    screen.result.get_by_role("link", name="Sign up").click()
    fill_sign_up(page, "Marsha")
    expect(page).to_have_url(address)
    page.goto("/leaderboards/?mode=junior")
    expect(page.get_by_role("row").filter(has_text="Marsha")).to_contain_text(time)


def test_signing_in_mid_game_keeps_the_game(page, player):
    screen = start_as_guest(page)
    screen.find()
    board = screen.codes()
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Sign in").click()
    fill_sign_in(page, player)
    page.get_by_role("link", name="Resume your game").click()
    assert screen.ready().codes() == board
    screen.find()
    assert player.games.get().turn == 2


def test_signing_up_in_another_tab_does_not_break_the_open_game(page):
    screen = start_as_guest(page)
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    fill_sign_up(other, "Marsha")
    expect(other.get_by_role("link", name="Marsha")).to_be_visible()
    screen.find()
    assert Game.objects.get().player.username == "Marsha"


def test_learn_shows_sets_and_near_misses_and_judges_each_answer(page):
    page.goto("/")
    page.get_by_role("link", name="Learn in two minutes").click()
    page.wait_for_url("/learn/")
    expect(page.get_by_text("Two are striped and one is open.")).to_be_visible()
    exercise = page.get_by_role("form", name="Exercise 1")
    exercise.get_by_role("button", name="three solid purple ovals").click()
    expect(exercise.get_by_role("status")).to_contain_text("two are green and one is purple")
    right = exercise.get_by_role("button", name="three solid green ovals")
    right.click()
    expect(exercise.get_by_role("status")).to_contain_text("Yes, that is a set.")
    expect(right).to_be_focused()


@pytest.mark.sample
def test_hints_narrow_the_board_then_reveal_a_set_after_one_warning(screen):
    page = screen.page
    screen.press("Hint")
    screen.press("Make it practice")
    expect(screen.message).to_contain_text("Look at:")
    look = page.locator("#state").get_attribute("data-look").split()
    bright = page.locator("#board .card:not(.is-dimmed)")
    assert bright.evaluate_all("cards => cards.map(card => card.dataset.card)") == look
    for count in (0, 1, 2):
        expect(hinted(page)).to_have_count(count)
        screen.press("Hint")
    expect(hinted(page)).to_have_count(3)
    codes = hinted(page).evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert is_set(codes)
    expect(screen.message).to_contain_text(screen.card(codes[0]).get_attribute("aria-label"))
    assert set(codes) <= set(look)
    screen.find(codes)
    expect(page.locator("[data-hinted], .is-dimmed")).to_have_count(0)


@pytest.mark.parametrize("tool", ["Hint", "Pause", "Give up"])
def test_turning_down_a_question_leaves_the_game_ranked(screen, tool):
    screen.press(tool)
    screen.press("Keep playing")
    screen.press(tool)
    screen.page.keyboard.press("Escape")
    screen.find()
    game = Game.objects.get()
    assert (game.is_live, game.practice) == (True, False)


def test_a_reload_keeps_the_hint_and_the_practice_and_does_not_warn_again(screen):
    page = screen.page
    screen.press("Hint")
    screen.press("Make it practice")
    expect(page.locator(".is-dimmed").first).to_be_visible()
    screen.press("Hint")
    expect(hinted(page)).to_have_count(1)
    page.reload()
    expect(page.locator(".is-dimmed").first).to_be_visible()
    expect(hinted(page)).to_have_count(1)
    expect(page.locator("#state")).to_contain_text("Practice")
    screen.press("Pause")
    expect(screen.message).to_contain_text("Paused")


@pytest.mark.sample
def test_a_pause_hides_the_cards_and_stops_the_clock_even_through_a_reload(clock, screen):
    page, board = screen.page, screen.codes()
    clock.advance(seconds=65)
    screen.press("Pause")
    screen.press("Make it practice")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    expect(screen.cards).to_have_count(0)

    clock.advance(minutes=10)
    assert "data-card=" not in page.reload().text()
    expect(screen.clock).to_have_text("1:05")
    screen.await_replies().press("Resume")
    assert screen.ready().codes() == board
    expect(page.locator("#state")).to_have_attribute("data-clock", "65000")


def test_the_clock_ticks_and_is_right_after_a_reload(clock, screen):
    clock.advance(minutes=2)
    screen.page.reload()
    expect(screen.clock).to_contain_text("2:")
    expect(screen.clock).not_to_have_text("2:00")


def test_giving_up_shows_the_sets_that_were_there(screen):
    def names(codes):
        return {screen.card(code).get_attribute("aria-label") for code in codes}

    sets = [names(codes) for codes in screen.claims()]
    screen.press("Give up")
    screen.press("Yes, give up")
    expect(screen.page.get_by_role("heading", name="Did not finish")).to_be_focused()
    rows = screen.page.locator("#sets-left").get_by_role("img").all()
    shown = [set(row.get_attribute("aria-label").split(", ")) for row in rows]
    assert sorted(map(sorted, shown)) == sorted(map(sorted, sets))
    expect(screen.result).to_have_count(0)
