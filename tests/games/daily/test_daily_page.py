import pytest
from django.test import Client

from accounts.models import User
from games.daily.models import DailyDeal
from games.models import Game
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.usefixtures("db", "clock")


def calendar(client, path="/daily/"):
    links = read(client.get(path)).by_id("calendar").all("table")[0].all("a")
    return {link["href"]: link["class"] for link in links}


@pytest.mark.parametrize(
    ("path", "day", "title"),
    [("/daily/", "2026-03-11", "Daily #70"), ("/daily/2026-01-01/", "2026-01-01", "Daily #1")],
)
def test_looking_at_a_puzzle_makes_nothing(client, path, day, title):
    page = read(client.get(path)).by_id("daily")
    assert (page["data-date"], page.all("h1")[0].text) == (day, title)
    assert "Start" in page.text
    assert not any(model.objects.exists() for model in (User, Game, DailyDeal))


@pytest.mark.parametrize(
    ("path", "status", "answer"),
    [
        ("/daily/2026-03-12/", 404, "not out yet"),
        ("/daily/2025-12-31/", 404, "first Daily was on 1 Jan 2026"),
        ("/daily/2026-02-30/", 404, "year-month-day"),
        ("/daily/soon/", 404, "year-month-day"),
        ("/daily/?month=2026-13", 400, "year-month"),
        ("/daily/?month=2026-04", 400, "no Daily in that month"),
        ("/daily/?month=0001-01", 400, "no Daily in that month"),
    ],
)
def test_a_date_with_no_puzzle_says_so(client, path, status, answer):
    assert answer in read(client.get(path), status).text


def test_start_follows_the_day_and_practice_stays_with_its_puzzle(client):
    def dates(path):
        fields = read(client.get(path)).by_id("next-game").all("input")
        return [field["value"] for field in fields if field["name"] == "date"]

    assert (dates("/daily/"), dates("/daily/2026-03-02/")) == ([], ["2026-03-02"])
    Tab.started(client, "daily").post("give-up")
    assert dates("/daily/") == ["2026-03-11"]


def test_start_becomes_resume_and_then_the_result(signed_in, clock):
    tab = Tab.started(signed_in, "daily")
    assert "Resume" in read(signed_in.get("/daily/")).by_id("daily").text
    shared = read(tab.finish(clock)).by_id("share").text
    assert read(signed_in.get("/daily/")).by_id("share").text == shared


def test_the_calendar_runs_from_the_first_month_to_today(client):
    def turns(month):
        links = read(client.get("/daily/", {"month": month})).by_id("calendar").all(having="rel")
        return [link["rel"] for link in links]

    assert [turns(f"2026-0{month}") for month in (1, 2, 3)] == [
        ["next"],
        ["prev", "next"],
        ["prev"],
    ]
    assert (len(calendar(client)), len(calendar(client, "/daily/?month=2026-02"))) == (11, 28)


def test_a_past_solve_fills_the_calendar_and_mends_no_streak(signed_in, clock):
    Tab.started(signed_in, "daily").finish(clock)
    clock.advance(days=1)
    Tab.started(signed_in, "daily", date="2026-03-10").finish(clock)
    clock.advance(days=1)
    Tab.started(signed_in, "daily", date="2026-03-12").finish(clock)
    result = Tab.started(signed_in, "daily").finish(clock)

    assert list(calendar(signed_in).values())[-5:] == ["open", "late", "solved", "late", "solved"]
    for page in (result, signed_in.get("/"), signed_in.get("/daily/")):
        assert "Streak: 1 day." in read(page).text
    assert "Day streak 1" in read(signed_in.get("/stats/?mode=daily")).text


@pytest.mark.parametrize("path", ["/", "/daily/", "/leaderboards/", "/stats/", "/train/"])
def test_a_page_that_depends_on_the_date_knows_when_midnight_is(path):
    marks = read(Client().get(path)).all(having="data-midnight")
    assert [mark["data-midnight"] for mark in marks] == [str(12 * 3600)]


def test_a_puzzle_begun_before_midnight_can_be_resumed_until_it_expires(signed_in, clock):
    def left_running():
        return read(signed_in.get("/daily/")).by_id("left-running")

    tab = Tab.started(signed_in, "daily")
    assert left_running() is None
    clock.advance(hours=13)
    [link] = left_running().all("a")
    assert (link.text, link["href"]) == ("Resume Daily #70", tab.url)
    clock.advance(hours=12)
    assert left_running() is None


def test_a_calendar_with_nothing_solved_has_no_legend(signed_in, clock):
    assert "Solved later" not in signed_in.get("/daily/").text
    Tab.started(signed_in, "daily").finish(clock)
    assert "Solved later" in signed_in.get("/daily/").text


def test_a_ranked_player_is_told_their_place_once(signed_in, clock):
    Tab.started(signed_in, "daily").finish(clock)
    page = read(signed_in.get("/daily/"))
    assert "#1" in page.by_id("own-rank").text
    assert page.by_id("standing") is None
