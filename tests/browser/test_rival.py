import pytest
from playwright.sync_api import expect

from games.challenges.services import start_attempt
from games.models import Find
from tests.browser.helpers import SMALL_PHONE, TOUCH, Screen, axe_violations, boxes, prefer, sign_in
from tests.factories import UserFactory
from tests.games.challenges.attempts import begin_attempt
from tests.games.challenges.racing import make
from tests.playing import find

HOUR_MS = 3_600_000


def open_attempt(page, player, challenge):
    sign_in(page, player)
    return Screen.open(page, start_attempt(player, challenge))


def with_rival_at(*times_ms):
    """A challenge whose maker's first finds came at these times, and the rest an hour in."""
    maker = UserFactory(username="ada")
    challenge = make(maker)
    game = begin_attempt(maker, challenge)
    while game.is_running:
        find(game)
    Find.objects.update(at_ms=HOUR_MS)
    for turn, at_ms in enumerate(times_ms):
        Find.objects.filter(turn=turn).update(at_ms=at_ms)
    return challenge


def test_two_people_race_compare_and_send_a_rematch_back(new_page):
    ada, bo = UserFactory(username="ada"), UserFactory(username="bo")
    challenge = make(ada)
    adas, bos = new_page(), new_page(**TOUCH | {"viewport": SMALL_PHONE})
    open_attempt(adas, ada, challenge).finish()
    expect(adas.locator("#standing")).to_contain_text("Yours is the result to beat")

    screen = open_attempt(bos, bo, challenge)
    expect(bos.locator("#rival")).to_have_text("ada Finished")
    assert not axe_violations(bos)
    screen.finish(using=screen.tap)

    expect(bos.locator("#outcome")).to_contain_text("ada beat you by")
    expect(bos.locator("#side-by-side table")).to_have_css("table-layout", "fixed")
    assert bos.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]
    assert not axe_violations(bos)
    with bos.expect_navigation():
        screen.press("Rematch")
    adas.reload()
    adas.get_by_role("link", name="bo asks you for a rematch").click()
    expect(adas).to_have_url(bos.url)


@pytest.mark.sample
def test_the_rival_follows_the_games_clock_and_moves_no_card(page, player):
    screen = open_attempt(page, player, with_rival_at(1, 29_000))
    count, cards = page.locator("#rival-count"), boxes(screen.cards)
    expect(count).to_have_text("1")

    # Ten misses cost 30 seconds, which is longer than this test would wait.
    for _ in range(10):
        screen.pick(screen.non_set())
        screen.await_replies()
    expect(count).to_have_text("2")
    screen.press("Pause")
    screen.press("Yes, mark it")
    expect(page.locator("#resume")).to_be_visible()
    page.reload()

    expect(count).to_have_text("2")
    screen.await_replies().press("Resume")
    assert [box["y"] for box in boxes(screen.ready().cards)] == [box["y"] for box in cards]


def test_with_the_clock_hidden_the_rival_moves_only_at_a_find(page, player):
    prefer(player, hide_clock=True)
    screen = open_attempt(page, player, with_rival_at(2000))
    with page.expect_response("**/claim/"):
        screen.pick(screen.non_set())
    expect(screen.clock).not_to_have_text("0:00")
    expect(page.locator("#rival-count")).to_have_text("0")

    screen.find()

    expect(page.locator("#rival-count")).to_have_text("1")
