"""Members by rounds, with points."""

import csv

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.challenges.models import Entry
from games.clubs.presenters import standings as presenter
from games.clubs.selectors.kept import KEPT_FOR_S
from games.clubs.services.rounds import close_round
from games.models import Game
from games.presenters.wording import NOTHING
from tests.games.clubs.crowds import crowd
from tests.games.clubs.organising import browser_of, founded, url
from tests.games.clubs.rounds import begin_round, finish_round, new_round, page_for, pupil_of
from tests.games.views.markup import read
from tests.playing import abandon


@pytest.fixture
def teacher(db, clock):
    return founded()


@pytest.fixture
def pupils(teacher):
    return [pupil_of(teacher.club, name) for name in ("Ann", "Sam", "Zoë")]


@pytest.fixture
def week(teacher, clock):
    """Plays a round in which each pupil has that time for a find, closes it, and waits a week."""

    def play(times, **kind):
        round_ = new_round(teacher, **kind)
        for pupil, find_ms in times.items():
            finish_round(pupil, round_, clock, find_ms)
        clock.advance(1)
        close_round(round_)
        clock.advance(days=7)
        return round_

    return play


def grid(viewer, page="standings/", **query):
    points = page_for(viewer, url(viewer, page), **query).by_id("points")
    return [row.text.replace(NOTHING, "-") for row in points.all("tr")[1:]] if points else []


def sheet(viewer, **query):
    text = browser_of(viewer.player).get(url(viewer, "standings.csv"), query).text
    assert text.startswith("\ufeff")
    return list(csv.reader(text[1:].splitlines()))


def test_the_slowest_who_always_plays_beats_the_quickest_who_misses_a_round(teacher, pupils, week):
    ann, sam, zoe = pupils
    week({ann: 2000, sam: 3000, zoe: 9000})
    week({ann: 2000, zoe: 9000})
    week({sam: 3000, zoe: 9000})
    assert grid(teacher) == [
        "1 Zoë 30 3/3 10 10 10",
        "2 Ann 28 2/3 14 14 -",
        "3 Sam 26 2/3 12 - 14",
    ]
    assert grid(teacher, "") == ["1 Zoë 30 3/3", "2 Ann 28 2/3", "3 Sam 26 2/3"]


def test_equal_results_get_equal_points_and_share_a_rank(teacher, pupils, week):
    week(dict(zip(pupils, (3000, 2000, 2000), strict=True)))
    assert grid(teacher) == ["1 Sam 14 1/1 14", "1 Zoë 14 1/1 14", "3 Ann 10 1/1 10"]


def test_points_follow_the_rounds_table(teacher, pupils, week):
    ann, sam, zoe = pupils
    void = pupil_of(teacher.club, "Void")
    week({void: 2000, ann: 2000, sam: 3000, zoe: 4000})
    Game.objects.filter(player=void.player).update(void=True)
    Game.objects.filter(player=ann.player).update(held=True)
    Entry.objects.filter(player=sam.player).update(had_help=True)
    assert grid(teacher) == [
        "1 Zoë 14 1/1 14",
        "2 Ann 10 1/1 10",
        "2 Sam 10 1/1 10",
        "Void 0 0/1 -",
    ]


def test_only_a_first_game_that_is_finished_earns_points(teacher, pupils, clock):
    ann, sam, _ = pupils
    round_ = new_round(teacher)
    begin_round(ann, round_)
    abandon(begin_round(sam, round_))
    finish_round(sam, round_, clock)
    assert grid(teacher) == ["Sam 0 1/1 0", "Ann 0 0/1 -", "Zoë 0 0/1 -"]


def test_a_relaxed_round_gives_away_no_order_and_not_who_gave_up(teacher, pupils, clock):
    ann, sam, zoe = pupils
    round_ = new_round(teacher, is_relaxed=True)
    finish_round(zoe, round_, clock, 2000)
    finish_round(sam, round_, clock, 9000)
    abandon(begin_round(ann, round_))
    assert sheet(teacher)[1:] == [[one.name, "1", "10", "1", "1", "10"] for one in pupils]


def test_a_pupil_sees_only_those_on_a_table_and_a_stranger_nobody(teacher, pupils, week, signed_in):
    ann, sam, _ = pupils
    week({ann: 2000})
    assert grid(sam) == ["1 Ann 14 1/1 14"]
    assert [row[0] for row in sheet(sam)] == ["name", "Ann"]
    for page in ("standings/", "standings.csv", "settings/"):
        replies = [one.get(url(teacher, page)) for one in (signed_in, Client())]
        assert [reply.status_code for reply in replies] == [404, 302]
        assert not any("Ann" in reply.text for reply in replies)


def test_rounds_before_someone_joined_are_not_held_against_them(teacher, pupils, week):
    week({pupils[0]: 2000})
    late = pupil_of(teacher.club, "Late")
    week({late: 2000})
    assert "1 Late 14 1/1 Joined later 14" in grid(teacher)


def test_someone_who_has_gone_leaves_the_standings_as_they_leave_the_table(teacher, pupils, week):
    ann, sam, zoe = pupils
    week({ann: 2000, sam: 3000, zoe: 4000})
    ann.delete()
    assert grid(teacher) == ["1 Sam 14 1/1 14", "2 Zoë 10 1/1 10"]


def test_a_range_takes_the_rounds_that_started_on_its_days(teacher, pupils, week):
    for name in "ABC":
        week({pupils[0]: 2000}, name=name)
    span = {"from": "2026-03-18", "to": "2026-03-25"}
    assert sheet(teacher, **span)[0][5:] == ["B (2026-03-18)", "C (2026-03-25)"]
    assert grid(teacher, **span)[0] == "1 Ann 28 2/2 14 14"
    assert grid(teacher, to="2026-03-10") == []
    for page in ("standings/", "standings.csv"):
        reply = browser_of(teacher.player).get(url(teacher, page), {"from": "soon"})
        assert "year-month-day" in read(reply, 400).text


def test_rounds_without_a_column_still_count(teacher, pupils, week, monkeypatch):
    monkeypatch.setattr(presenter, "MOST_COLUMNS", 1)
    week({pupils[0]: 2000})
    week({pupils[0]: 2000}, is_relaxed=True)
    assert grid(teacher)[0] == "1 Ann 24 2/2 10"
    assert sheet(teacher)[1] == ["Ann", "1", "24", "2", "2", "14", "10"]


def test_names_stay_text_in_a_spreadsheet(teacher, week):
    week({pupil_of(teacher.club, "=1+1"): 2000}, name="@SUM(A1)")
    assert sheet(teacher) == [
        ["name", "rank", "points", "played", "out_of", "'@SUM(A1) (2026-03-11)"],
        ["'=1+1", "1", "14", "1", "1", "14"],
    ]


def test_an_organiser_alone_sees_who_finished_neither_of_the_last_two_rounds(teacher, pupils, week):
    ann, sam, _ = pupils
    week({ann: 2000, sam: 2000})
    assert page_for(teacher, url(teacher)).by_id("behind") is None
    pupil_of(teacher.club, "Late")
    week({ann: 2000})
    week({})
    behind = page_for(teacher, url(teacher)).by_id("behind")
    assert [name.text for name in behind.all("bdi")] == ["Zoë"]
    assert page_for(ann, url(ann)).by_id("behind") is None


def test_long_homework_counts_towards_falling_behind_from_when_it_closes(
    teacher, pupils, week, clock
):
    ann, sam, _ = pupils
    homework = new_round(teacher, name="Holiday")
    week({ann: 2000})
    week({ann: 2000})
    finish_round(sam, homework, clock)
    close_round(homework)
    behind = page_for(teacher, url(teacher)).by_id("behind")
    assert [name.text for name in behind.all("bdi")] == ["Zoë"]


def test_more_rounds_take_no_more_queries(teacher, pupils, week):
    browser, counts = browser_of(teacher.player), []
    for _ in range(2):
        week({pupils[0]: 2000})
        week({pupils[1]: 2000})
        with CaptureQueriesContext(connection) as queries:
            read(browser.get(url(teacher, "standings/")))
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_large_club_comes_in_pages_with_the_viewer_on_each_and_catches_up(db, clock):
    made = crowd(110, latecomers=1)
    last, (late,) = made.pupils[-1], made.latecomers
    assert grid(last)[0].endswith("Pupil 108 You 10 1/1 10")
    assert [len(grid(made.teacher, page=page)) for page in ("standings/", "")] == [40, 5]
    finish_round(late, made.round, clock, 9000)
    clock.advance(seconds=KEPT_FOR_S)
    assert grid(late)[0].endswith("Pupil 109 You 10 1/1 10")
