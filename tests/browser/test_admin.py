import pytest
from django.contrib.admin.models import LogEntry
from playwright.sync_api import expect

from tests.browser.helpers import LAPTOP, PHONE, axe_violations, fill_sign_in, sign_in
from tests.factories import UserFactory
from tests.games.admin.support import page_of
from tests.playing import begin, find, miss


@pytest.fixture
def boss(db):
    return UserFactory(admin=True, username="boss")


@pytest.fixture
def held(new_page, player, settings):
    settings.TERCET_MIN_FIND_MS = 600_000
    game = begin(player, "sprint10")
    miss(game)
    while game.is_running:
        find(game)
    return game


def choose(page, game, action):
    page.get_by_role("checkbox", name=str(game)).check()
    page.locator("select[name=action]").select_option(action)
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_label("Reason")).to_be_visible()


@pytest.mark.sample
def test_an_admin_approves_a_held_game_and_it_joins_the_board(member_page, new_page, boss, held):
    member_page.goto("/leaderboards/?mode=sprint10")
    expect(member_page.get_by_text("held for review")).to_be_visible()

    page = new_page()
    page.goto("/admin/")
    fill_sign_in(page, boss)
    page.get_by_role("link", name="1 held game to review").click()
    page.get_by_role("link", name=str(held)).click()
    expect(page.locator(".boards .laid")).to_have_count(10)
    expect(page.locator(".boards .taken")).to_have_count(30)
    page.get_by_label("Reason").fill("Watched")
    # Enter must not choose between Approve and Void.
    page.keyboard.press("Enter")
    page.get_by_label("Reason").fill("Watched it live")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".log")).to_contain_text(["boss. Approved: Watched it live"])
    assert LogEntry.objects.count() == 1

    member_page.reload()
    expect(member_page.locator(".own .rank")).to_have_text("1")


def test_an_admin_voids_from_the_held_list_and_returns_to_it(page, boss, held):
    sign_in(page, boss)
    page.goto("/admin/")
    page.get_by_role("link", name="1 held game to review").click()
    choose(page, held, "void")
    page.get_by_label("Reason").fill("A script")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Void: done for 1 game.")).to_be_visible()
    expect(page.locator(".paginator")).to_have_text("0 games")


@pytest.mark.parametrize(("scheme", "viewport"), [("light", LAPTOP), ("dark", PHONE)])
def test_our_own_admin_pages_fit_the_screen_and_pass_axe(new_page, boss, held, scheme, viewport):
    page = new_page(color_scheme=scheme, viewport=viewport)
    sign_in(page, boss)
    page.goto("/admin/games/game/")
    choose(page, held, "approve")
    assert axe_violations(page) == []
    for url in ("/admin/", page_of(held)):
        page.goto(url)
        assert axe_violations(page) == [], url
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], url


@pytest.mark.parametrize(("scheme", "viewport"), [("light", LAPTOP), ("dark", PHONE)])
def test_the_lists_and_the_player_form_pass_axe(new_page, boss, held, scheme, viewport):
    page = new_page(color_scheme=scheme, viewport=viewport)
    sign_in(page, boss)
    players = "/admin/accounts/user/"
    found = []
    for url in ("/admin/games/game/", players, f"{players}{held.player_id}/change/"):
        page.goto(url)
        found += [f"{url} {violation}" for violation in axe_violations(page)]
    assert not found, "\n".join(found)
