import pytest
from playwright.sync_api import expect

from games.models import Game
from games.presenters import wording
from tests.browser.helpers import Screen, fill_sign_up, sign_in
from tests.factories import UserFactory


@pytest.mark.sample
def test_a_new_player_signs_up_plays_and_is_in_the_stats_the_leaderboard_and_the_admin(page):
    page.goto("/accounts/signup/")
    fill_sign_up(page, "Marsha")
    page.get_by_role("button", name="Play now").click()
    screen = Screen(page).ready()

    finds = screen.finish()

    game = Game.objects.get()
    time = wording.duration(game.time_ms)
    assert len(finds) >= 21
    expect(screen.result).to_have_attribute("data-ms", str(game.time_ms))
    expect(screen.result.get_by_role("heading")).to_have_text(time)
    expect(page.locator(".finds li")).to_have_count(len(finds))
    page.goto("/stats/")
    expect(page.locator("main")).to_contain_text(time)
    page.goto("/leaderboards/")
    expect(page.get_by_role("row").filter(has_text="Marsha")).to_contain_text(time)

    sign_in(page, UserFactory(admin=True))
    page.goto("/admin/")
    page.locator("#content a[href='/admin/games/game/']").first.click()
    expect(page.get_by_role("row").filter(has_text="Marsha")).to_contain_text(time)
