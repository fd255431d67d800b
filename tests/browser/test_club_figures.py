from random import Random

import pytest
from playwright.sync_api import expect

from games.demo.careers import HISTORY
from games.engine import get_mode
from tests.browser.helpers import LAPTOP, SMALL_PHONE, axe_violations, sign_in
from tests.careers import add_games
from tests.games.clubs.factories import MembershipFactory


@pytest.mark.parametrize(("scheme", "viewport"), [("light", LAPTOP), ("dark", SMALL_PHONE)])
def test_the_boards_and_progress_work_fit_and_pass_axe(new_page, player, scheme, viewport):
    club = MembershipFactory(player=player, is_organiser=True).club
    joined = club.created_at - 2 * HISTORY
    for games, name in ((6, "小明"), (30, "W" * 40)):
        pupil = MembershipFactory(club=club, pupil=True, pupil_name=name, joined_at=joined).player
        add_games(pupil, games, [get_mode("sprint10")], Random(games))
    page = new_page(color_scheme=scheme, viewport=viewport)
    sign_in(page, player)

    def check():
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]

    page.goto(f"{club.get_absolute_url()}leaderboard/")
    page.locator("#mode-chooser").click()
    page.get_by_role("link", name="Sprint 10").click()
    expect(page.locator("#standings tr")).to_have_count(2)
    check()

    page.get_by_role("link", name="Progress").click()
    page.get_by_role("link", name="Games", exact=True).last.click()
    expect(page.locator("#members-progress tbody td:nth-child(2)")).to_have_text(["30", "6", "0"])
    check()

    page.locator("#members-progress tbody a").first.click()
    expect(page.locator("#pace")).to_be_visible()
    check()

    MembershipFactory(player=player, is_organiser=True)
    page.get_by_role("link", name="Pupils").click()
    page.get_by_role("link", name="Move pupils").click()
    move = page.get_by_role("button", name="Move everyone")
    expect(move).to_be_visible()
    check()
    move.click()
    expect(page.get_by_text("2 pupils have moved")).to_be_visible()
