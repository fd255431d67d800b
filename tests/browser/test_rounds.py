import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, boxes, sign_in, size
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import begin_round, new_round, pupil_of
from tests.playing import abandon

POLL = "**/clubs/rounds/?*"
POLL_NOW = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def teacher(transactional_db):
    return MembershipFactory(is_organiser=True)


@pytest.mark.sample
def test_a_round_comes_to_home_quietly(page, teacher, failing_requests, expected_errors):
    expected_errors.append("htmx:(sendError|afterRequest)")
    sign_in(page, pupil_of(teacher.club, "Zoë").player)
    page.goto("/")
    page.route(POLL, lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.evaluate(POLL_NOW)
    expect(page.locator("#notice")).to_be_empty()

    new_round(teacher, is_relaxed=True)
    page.evaluate(POLL_NOW)
    play = page.get_by_role("button", name="Play the round").element_handle()
    play.focus()
    with page.expect_response(lambda response: response.status == 204):
        page.evaluate(POLL_NOW)
    assert axe_violations(page) == []
    assert play.evaluate("button => button === document.activeElement")
    expect(page.locator("#notice")).to_be_empty()

    play.click()
    expect(page.locator("#board button[data-card]").first).to_be_visible()
    expect(page.locator("#clock")).to_be_hidden()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#message")).to_contain_text("Look at:")


def test_a_club_says_which_round_it_follows_only_when_several_are_open(page, teacher):
    sign_in(page, teacher.player)
    for mode, is_named in (("sprint10", False), ("junior", True)):
        new_round(teacher, mode)
        page.goto(teacher.club.get_absolute_url())
        expect(page.get_by_role("heading", name="How everyone is getting on")).to_be_visible()
        expect(page.locator("#stuck-round")).to_be_visible(visible=is_named)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_forty_names_fill_a_projector(new_page, teacher, width, height):
    pupils = [pupil_of(teacher.club, f"Peggy Schwarzkopf {n}") for n in range(40)]
    round_ = new_round(teacher)
    abandon(begin_round(pupils[0], round_))
    page = new_page(viewport=size(width, height))
    sign_in(page, teacher.player)
    url = round_.get_absolute_url()
    for path in (f"{teacher.club.get_absolute_url()}rounds/", url, f"{url}projector/"):
        page.goto(path)
        assert axe_violations(page) == []
    tiles = boxes(page.locator("#wall li"))
    assert len(tiles) == 40
    assert 0.95 * height < max(tile["bottom"] for tile in tiles) <= height
    assert max(tile["right"] for tile in tiles) <= width
    clipped = "names => names.filter(name => name.scrollHeight > name.clientHeight).length"
    assert page.locator("#wall bdi").evaluate_all(clipped) == 0
