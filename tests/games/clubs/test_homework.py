"""Rounds with a name and a due date."""

from datetime import UTC, date, datetime
from urllib.parse import urljoin

import pytest

from games.clubs.models import Round
from games.clubs.selectors.clubs import PAGE_SIZE
from games.clubs.services.clubs import delete_club
from games.clubs.services.rounds import close_round
from tests.games.clubs.crowds import crowd
from tests.games.clubs.organising import browser_of, founded, joined, url
from tests.games.clubs.rounds import begin_round, finish_round, new_round, page_for, pupil_of, table
from tests.games.views.markup import read
from tests.games.views.tab import HTMX
from tests.playing import finish

FRIDAY = date(2026, 3, 13)
SATURDAY_MIDNIGHT = datetime(2026, 3, 14, tzinfo=UTC)


@pytest.fixture
def teacher(db, clock):
    return founded()


def start(teacher, **fields):
    return browser_of(teacher.player).post(url(teacher, "rounds/new/"), fields)


def absent(viewer, round_):
    panel = page_for(viewer, round_.get_absolute_url()).by_id("not-played")
    return [name.text for name in panel.all("bdi")] if panel else None


def test_a_pupil_sees_the_name_the_mode_and_the_due_date(teacher):
    zoe = pupil_of(teacher.club, "Zoë")
    page = start(teacher, mode="junior", name=" Week\t1 <b> ", due="2026-03-13").url
    for path in ("/", url(zoe), url(zoe, "rounds/"), page):
        text = page_for(zoe, path).text
        assert "Week 1 <b>" in text
        assert "Junior round · Due 13 Mar 2026" in text


def test_a_double_press_sets_one_round_but_another_name_or_day_sets_another(teacher):
    for name, due in [("A", "2026-03-13")] * 2 + [("B", "2026-03-13"), ("A", "2026-03-20")]:
        start(teacher, name=name, due=due)
    assert Round.objects.count() == 3


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("due", "2026-03-10", "That day is over"),
        ("due", "9999-12-31", "within the next year"),
        ("due", "2026-02-30", "year-month-day"),
        ("name", "x" * 61, "up to 60 characters"),
    ],
)
def test_a_refused_round_keeps_what_was_typed(teacher, field, value, problem):
    fields = {"mode": "junior", "name": "Week 1", "due": "2026-03-13"} | {field: value}
    form = read(start(teacher, **fields), 400).by_id("start-round")
    assert problem in form.text
    assert {name: form.by_id(f"id_{name}")["value"] for name in ("name", "due")} == {
        name: fields[name] for name in ("name", "due")
    }
    assert [one["value"] for one in form.all("input", having="checked")] == ["junior"]
    assert not Round.objects.exists()


@pytest.mark.parametrize(
    ("zone", "end"),
    [("UTC", SATURDAY_MIDNIGHT), ("America/New_York", SATURDAY_MIDNIGHT.replace(hour=4))],
)
def test_a_round_closes_everywhere_as_its_day_ends(teacher, clock, settings, zone, end):
    settings.TIME_ZONE = zone
    zoe, round_ = pupil_of(teacher.club, "Zoë"), new_round(teacher, due=FRIDAY)
    page = round_.get_absolute_url()
    clock.move_to(end)
    clock.advance(-1)
    assert "Due 13 Mar 2026" in page_for(zoe, "/").text
    polls = [
        (browser_of(viewer.player), live["hx-get"], live.all(having="data-seen")[0]["data-seen"])
        for viewer, path in [
            (zoe, "/"),
            (zoe, page),
            (teacher, url(zoe)),
            (teacher, f"{page}projector/"),
        ]
        for live in page_for(viewer, path).all(having="data-live")
    ]

    def statuses():
        return [
            browser.get(f"{path}{'&' if '?' in path else '?'}seen={seen}", headers=HTMX).status_code
            for browser, path, seen in polls
        ]

    assert statuses() == [204] * 5
    clock.advance(1)
    assert statuses() == [200] * 5
    for path in ("/", page, url(zoe), url(zoe, "rounds/")):
        assert "Play the round" not in page_for(zoe, path).text
    assert "This round is closed" in read(browser_of(zoe.player).post(f"{page}play/"), 409).text


def test_a_game_that_is_running_at_midnight_still_counts(teacher, clock):
    zoe, round_ = pupil_of(teacher.club, "Zoë"), new_round(teacher, due=FRIDAY)
    clock.move_to(SATURDAY_MIDNIGHT)
    clock.advance(-5000)
    finish(begin_round(zoe, round_), clock, 2000)
    assert not round_.challenge.is_open
    assert table(teacher, round_) == ["1 Zoë 0:20.00"]


def test_a_round_can_be_closed_before_it_is_due(teacher):
    round_ = new_round(teacher, due=FRIDAY)
    close_round(round_)
    text = page_for(teacher, round_.get_absolute_url()).text
    assert "This round is closed" in text
    assert "Due" not in text


def test_an_organiser_alone_sees_who_has_not_played_of_those_who_could_have(teacher, clock):
    round_ = new_round(teacher, due=FRIDAY)
    zoe, _ = pupil_of(teacher.club, "Zoë"), pupil_of(teacher.club, "Sam")
    joined(teacher, is_organiser=True)
    finish_round(zoe, round_, clock)
    clock.advance(days=1)
    pupil_of(teacher.club, "Ann")
    clock.move_to(SATURDAY_MIDNIGHT)
    pupil_of(teacher.club, "Late")
    assert absent(teacher, round_) == ["Ann", "Sam"]
    assert absent(zoe, round_) is None


def test_a_due_date_can_be_changed_or_removed_until_the_round_closes(teacher, clock):
    zoe, round_ = pupil_of(teacher.club, "Zoë"), new_round(teacher, due=FRIDAY)
    page = round_.get_absolute_url()

    def change(due, who=teacher):
        return browser_of(who.player).post(f"{page}due/", {"due": due})

    assert page_for(teacher, page).by_id("id_due")["value"] == "2026-03-13"
    assert change("2026-03-20", zoe).status_code == 403
    assert "That day is over" in read(change("2026-03-10"), 400).by_id("due").text
    change("")
    assert Round.objects.get().challenge.closed_at is None
    change("2026-03-20")
    clock.move_to(SATURDAY_MIDNIGHT)
    assert "Due 20 Mar 2026" in page_for(zoe, "/").text
    clock.advance(days=7)
    assert "This round is closed." in change("2026-04-01").text
    assert not Round.objects.open().exists()


def test_the_pages_of_the_table_open_after_a_refused_due_date(db, clock):
    made = crowd(PAGE_SIZE + 2)
    browser, sent_to = browser_of(made.teacher.player), f"{made.round.get_absolute_url()}due/"
    link = read(browser.post(sent_to, {"due": "2026-03-10"}), 400).by_id("next-page")["href"]
    assert len(read(browser.get(urljoin(sent_to, link))).by_id("entries").all("tr")) == 1


def test_deleting_a_club_closes_a_round_that_is_not_yet_due(teacher):
    challenge = new_round(teacher, due=FRIDAY).challenge
    delete_club(teacher.club)
    challenge.refresh_from_db()
    assert not challenge.is_open
