import pytest

from config.environment import Site
from games.daily import selectors
from games.daily.presenters import result
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import play

pytestmark = pytest.mark.usefixtures("db", "clock")


def solve(client, clock, seconds=(5,) * 6):
    tab = Tab.started(client, "daily")
    for wait in seconds:
        clock.advance(seconds=wait)
        reply = tab.find()
    return read(reply)


def test_each_square_has_the_colour_of_its_finds_pace(signed_in, clock, settings):
    settings.TERCET_SITE = Site("https://set.example.org", "set.example.org", is_https=True)
    assert solve(signed_in, clock, [9, 10, 29, 30, 59, 60]).by_id("share").text == (
        "Tercet Daily #70 3:17.00, 0 misses 🟩🟨🟨🟧🟧🟥 Streak: 1 day https://set.example.org/daily/"
    )


@pytest.mark.parametrize(
    ("rivals", "standing"),
    [
        ([], "Nobody else has a ranked time yet today."),
        ([6], "That is the fastest time so far today!"),
        ([4, 5], "Behind 2 other players so far today."),
        ([4, 6, 7], "Faster than 2 of 3 other players today."),
        ([4, 6, 7, 8, 9], "Faster than at least 3 players today."),
    ],
)
def test_a_guests_time_is_placed_among_todays_players(client, clock, monkeypatch, rivals, standing):
    for module in (selectors, result):
        monkeypatch.setattr(module, "MOST_RIVALS_COUNTED", 3)
    for seconds in rivals:
        play(UserFactory(), clock, "daily", find_ms=seconds * 1000)
    assert solve(client, clock).by_id("standing").text == standing


def test_a_ranked_player_is_told_their_place_once(signed_in, clock):
    page = solve(signed_in, clock)
    assert "#1 of 1" in page.text
    assert page.by_id("standing") is None


def test_a_second_solve_is_compared_with_nobody(signed_in, clock):
    solve(signed_in, clock)
    assert "ranked time yet" not in solve(signed_in, clock).text


def test_a_past_puzzles_text_links_to_that_puzzle(signed_in, clock):
    result = read(Tab.started(signed_in, "daily", date="2026-03-01").finish(clock))
    assert result.by_id("share").text.endswith("/daily/2026-03-01/")


def test_yesterdays_text_links_to_yesterdays_puzzle(signed_in, clock):
    solve(signed_in, clock)
    clock.advance(hours=24)
    page = read(signed_in.get("/daily/2026-03-11/"))
    assert page.by_id("share").text.endswith("/daily/2026-03-11/")


def test_a_result_shows_its_finds_only_as_squares(signed_in, clock):
    tab = Tab.started(signed_in, "daily")
    tab.finish(clock)
    page = tab.load()
    assert [len(one.all("li")) for one in page.all("ol")] == [6]
    assert "Finds over time" not in page.text
    assert not page.all("table")
    assert page.by_id("share") in page.all(having="hidden")
