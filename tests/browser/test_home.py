import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.challenges.models import Challenge
from tests.browser.helpers import TOUCH, sign_in, size
from tests.browser.test_accessibility import faults_in_either_theme
from tests.games.clubs.organising import founded
from tests.games.clubs.rounds import new_round
from tests.playing import begin, play

SHORT_PHONE = TOUCH | {"viewport": size(375, 664)}


def expect_play_daily_and_train_in_view(page):
    for tile in ("#now-play", "#now-daily", "#now-train"):
        expect(page.locator(f"{tile} .actions")).to_be_in_viewport(ratio=1)


@pytest.mark.sample
def test_a_newcomer_misses_then_finds_a_first_set_on_the_first_screen(new_page, player):
    page = new_page(**SHORT_PHONE, reduced_motion="reduce")
    page.goto("/")
    expect_play_daily_and_train_in_view(page)
    cards, verdict = page.locator("#first-set .card"), page.locator("#first-set .verdict")
    for slot in (0, 1, 2, 0, 1, 3):
        cards.nth(slot).tap()
    expect(verdict).to_contain_text("Not a set: two are red and one is purple.")
    expect(page.locator("[data-hinted]")).to_have_count(2)
    expect(page.locator("[data-missed]")).to_have_count(0)

    cards.first.focus()
    for key in ("Enter", "ArrowRight", "ArrowDown", "Space", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(verdict).to_contain_text("You found a set!")
    expect(verdict.get_by_role("link")).to_have_attribute("href", "/learn/")
    assert faults_in_either_theme(page) == []
    assert User.objects.get() == player

    begin(player)
    sign_in(page, player)
    page.goto("/")
    expect_play_daily_and_train_in_view(page)


def test_an_open_round_leaves_room_on_the_first_screen(new_page, clock):
    teacher = founded()
    new_round(teacher)
    play(teacher.player, clock, "sprint10")
    page = new_page(**SHORT_PHONE)
    sign_in(page, teacher.player)
    page.goto("/")
    expect(page.get_by_role("button", name="Play the round")).to_be_in_viewport(ratio=1)
    expect_play_daily_and_train_in_view(page)


def test_home_is_two_phone_screens_at_most(new_page, player, clock):
    page = new_page(**TOUCH | {"viewport": size(390, 844)})
    page.goto("/")
    assert page.locator("body").bounding_box()["height"] <= 2 * 844
    for mode in ("junior", "sprint10", "sprint30", "chain", "shuffle"):
        play(player, clock, mode)
    sign_in(page, player)
    page.goto("/")
    assert page.locator("body").bounding_box()["height"] <= 2 * 844


@pytest.mark.parametrize(("path", "tile"), [("/", "#now-play"), ("/modes/", "#mode-blitz")])
def test_a_press_on_a_tiles_picture_starts_its_game(new_page, path, tile):
    page = new_page(**SHORT_PHONE)
    page.goto(path)
    assert faults_in_either_theme(page) == []
    page.locator(tile).tap(position={"x": 30, "y": 20})
    expect(page.locator("#board button[data-card]").first).to_be_visible()


@pytest.mark.parametrize("has_scripts", [True, False])
def test_the_chooser_works_by_keyboard_on_a_small_phone(new_page, has_scripts):
    page = new_page(viewport=size(320, 568), java_script_enabled=has_scripts)
    page.goto("/leaderboards/?period=week")
    chooser = page.locator("#mode-chooser")
    chooser.press("Enter")
    for link in page.locator(".families a").all():
        box = link.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 320
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url("/leaderboards/?period=week&mode=junior")
    expect(chooser).to_contain_text("Junior")
    if has_scripts:
        expect(chooser).to_be_focused()


def test_a_folded_chooser_in_a_form_names_and_sends_the_choice(member_page):
    page = member_page
    page.goto("/challenges/")
    chooser = page.locator("#mode-chooser")
    chooser.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert faults_in_either_theme(page) == []
    chooser.click()
    expect(chooser).to_contain_text("Junior Clear 27 solid cards")
    with page.expect_navigation():
        page.get_by_role("button", name="Make a challenge").click()
    assert Challenge.objects.get().mode == "junior"
