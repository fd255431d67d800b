from playwright.sync_api import expect

from accounts.models import User
from tests.browser.helpers import TOUCH, sign_in, size
from tests.browser.test_accessibility import faults_in_either_theme
from tests.games.clubs.organising import founded
from tests.games.clubs.rounds import new_round
from tests.playing import begin, play

SHORT_PHONE = TOUCH | {"viewport": size(375, 664)}


def expect_play_daily_and_train_in_view(page):
    for tile in ("#now-play", "#now-daily", "#now-train"):
        expect(page.locator(f"{tile} .actions")).to_be_in_viewport(ratio=1)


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


def test_a_phones_menu_works_by_keyboard_and_without_scripts(new_page):
    page = new_page(**SHORT_PHONE, java_script_enabled=False)
    page.goto("/")
    page.get_by_role("button", name="More").focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url("/challenges/")
