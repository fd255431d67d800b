"""A pick is kept until Tercet itself has judged it."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import code_of
from games.models import Game
from games.services import assists
from tests import playing
from tests.browser.decks import A_SET, ANOTHER_SET
from tests.browser.helpers import Screen
from tests.browser.network import CLAIMS, TROUBLE, HeldClaims, stored_board, stored_finds

pytestmark = pytest.mark.usefixtures("failing_requests")

PROXY_PAGE = {"content_type": "text/html", "body": '<p id="table" hx-swap-oob="true">Proxy</p>'}
KEPT = (
    "Can't reach the server. Your picks are kept, and will be sent when it is back."
    " The clock keeps running."
)
NO_BACKING_OFF = """() => {
  const wait = setTimeout;
  window.setTimeout = (then, ms) => wait(then, Math.min(ms, 50));
}"""


def kept_count(page):
    return page.evaluate("localStorage.length")


def another_tab(context, address):
    page = context.new_page()
    page.goto(address)
    return Screen(page).ready()


@pytest.mark.sample
def test_nothing_that_a_proxy_answers_settles_a_claim_or_is_shown(screen):
    page = screen.page
    page.evaluate(NO_BACKING_OFF)
    path = f"{Game.objects.get().get_absolute_url()}claim/"
    answers = [
        *({"status": status, **PROXY_PAGE} for status in (200, 401, 403, 404, 429)),
        {"status": 429, "content_type": "text/plain", "body": "Slow down"},
        {"status": 204},
        {"status": 200, "headers": {"HX-Redirect": "/learn/"}},
        {"status": 404, "headers": {"Tercet-Answers": f"POST {path}"}, **PROXY_PAGE},
        *({"status": 302, "headers": {"Location": to}} for to in ("/", path)),
    ]
    held = HeldClaims(page)
    screen.pick(A_SET)
    route = held.take()
    for answer in answers:
        route.fulfill(**answer)
        route = held.take()
        assert (screen.notice.text_content(), screen.cards.count()) == (KEPT, 12), answer
    route.continue_()
    screen.await_turn(1)
    assert (stored_finds(), kept_count(page)) == ([A_SET], 0)


def test_a_link_that_a_proxy_answers_changes_nothing_and_says_so_plainly(page):
    page.goto("/leaderboards/")
    week = page.locator("#period-week")
    for status in (200, 429):
        page.route("**/*period=*", lambda route, _, s=status: route.fulfill(status=s, **PROXY_PAGE))
        week.click()
        expect(page.locator("#notice")).to_have_text("Can't reach the server. Try again.")
        expect(page.get_by_text("Proxy")).to_have_count(0)
        page.unroute_all()
        week.click()
        expect(page.locator("#notice")).to_be_empty()


@pytest.mark.sample
def test_picks_made_offline_in_two_tabs_outlive_both_and_count_once(screen):
    context, address = screen.page.context, screen.page.url
    other = another_tab(context, address)
    context.route(CLAIMS, lambda route: route.abort())
    miss = screen.codes()[6:9]
    screen.pick([*miss, *A_SET])
    other.page.wait_for_function("() => localStorage.length === 2")
    other.pick([*reversed(miss), *ANOTHER_SET])
    for tab in (screen, other):
        expect(tab.notice).to_contain_text(TROUBLE)
        tab.page.close()

    tabs = [another_tab(context, address) for _ in range(2)]
    context.unroute(CLAIMS)
    for tab in tabs:
        tab.await_turn(2)
    assert (stored_finds(), Game.objects.get().miss_count) == ([A_SET, ANOTHER_SET], 1)
    tabs[0].page.wait_for_function("() => localStorage.length === 0")


@pytest.mark.parametrize(
    ("tool", "answer", "afterwards"),
    [("Pause", "Make it practice", "#resume"), ("Give up", "Yes, give up", "#ending-title")],
)
def test_a_find_made_offline_goes_before_a_move_that_stops_play(screen, tool, answer, afterwards):
    screen.page.context.set_offline(True)
    screen.press(tool)
    screen.press(answer)
    expect(screen.notice).to_contain_text(TROUBLE)
    screen.pick(A_SET)
    screen.page.context.set_offline(False)
    screen.page.wait_for_selector(afterwards)
    assert stored_finds() == [A_SET]


def test_a_find_that_meets_a_pause_counts_when_play_resumes(screen, player):
    assists.pause(player, Game.objects.get().uuid, timezone.now())
    screen.pick(A_SET)
    screen.page.wait_for_selector("#resume")
    screen.page.reload()
    screen.await_replies().press("Resume")
    screen.await_turn(1)
    assert stored_finds() == [A_SET]


def test_a_pick_whose_game_is_never_opened_again_is_forgotten_after_a_day(screen):
    page = screen.page
    page.route(CLAIMS, lambda route: route.abort())
    screen.pick(A_SET)
    for hours, count in ((23, 1), (25, 0)):
        page.clock.set_fixed_time(timezone.now() + timedelta(hours=hours))
        page.goto("/learn/")
        assert kept_count(page) == count


def test_a_claim_that_an_earlier_release_kept_without_its_turn_is_sent(screen):
    screen.page.evaluate(
        """(claim) => localStorage.setItem(
          "tercet-claim:old", JSON.stringify({ url: location.pathname, claim, at: Date.now() }))""",
        {"card": A_SET, "claim_id": "old"},
    )
    screen.page.reload()
    screen.await_turn(1)
    assert (stored_finds(), screen.codes()) == ([A_SET], stored_board())


def test_a_claim_from_a_tab_that_is_a_find_ahead_brings_this_one_up_to_date(screen):
    game = Game.objects.get()
    playing.claim(game, playing.board_of(game).sets[0])
    game.refresh_from_db()
    cards = list(map(code_of, playing.board_of(game).sets[0]))
    # This tab has not seen turn 1, so the changed slots of the reply are not enough for it.
    screen.page.evaluate(
        """(claim) => {
          const kept = JSON.stringify({ url: location.pathname, claim, at: Date.now() });
          localStorage.setItem("tercet-claim:other", kept);
        }""",
        {"card": cards, "claim_id": "other", "turn": 1},
    )
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.await_turn(2)
    # The turn comes with the claim's reply, and the board with the one after it.
    assert screen.await_replies().codes() == stored_board()


def test_a_game_goes_on_where_storage_is_blocked(deal, page):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });"""
    )
    found = deal().find()
    assert stored_finds() == [tuple(sorted(found))]
