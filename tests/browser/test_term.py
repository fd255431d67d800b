"""A teacher's term: three weeks of homework, the standings, one pupil, and the next year."""

import re

from playwright.sync_api import expect

from games import days
from games.clubs.models import Membership, Round
from tests.browser.helpers import axe_violations
from tests.browser.test_lesson import MING, SAM, ZOE, make_club, open_link, paste_class, press
from tests.games.clubs.rounds import finish_round

# Each pupil's time for a find. Sam is the slowest, and the only one who always plays.
WEEKS = [{ZOE: 2000, MING: 3000, SAM: 9000}, {ZOE: 2000, SAM: 9000}, {MING: 3000, SAM: 9000}]


def set_homework(teacher, name):
    open_link(teacher, "Rounds")
    teacher.locator("#mode-chooser").click()
    teacher.get_by_label("Sprint 10").check()
    teacher.get_by_label("Name (optional)").fill(name)
    teacher.get_by_label("Due date (optional)").fill(str(days.today() + 2 * days.DAY))
    press(teacher, "Start the round")
    expect(teacher.get_by_role("heading", name=name)).to_be_visible()
    return Round.objects.get(name=name)


def test_a_term_from_the_class_list_to_the_next_year(new_page, transactional_db, clock):
    teacher = new_page()
    make_club(teacher)
    club = teacher.url
    paste_class(teacher)
    teacher.on("dialog", lambda question: question.accept())
    teacher.goto(club)

    for number, times in enumerate(WEEKS, 1):
        round_ = set_homework(teacher, f"Week {number}")
        for name, find_ms in times.items():
            finish_round(Membership.objects.get(pupil_name=name), round_, clock, find_ms)
        clock.advance(days=3)
        teacher.reload()
        expect(teacher.get_by_text("This round is closed.")).to_be_visible()
        absent = [name for name in (ZOE, MING) if name not in times]
        expect(teacher.locator("#not-played bdi")).to_have_text(absent)

    open_link(teacher, "Standings")
    expect(teacher.locator("#points tbody bdi")).to_have_text([SAM, ZOE, MING])
    expect(teacher.locator("#points tbody b")).to_have_text(["30", "28", "26"])
    assert axe_violations(teacher) == []
    open_link(teacher, SAM)
    expect(teacher.locator("#member-rounds")).to_contain_text("Week 3")
    expect(teacher.locator("#member-games a")).to_have_count(3)

    teacher.goto("/clubs/")
    teacher.locator("[name=name]").fill("Year 6")
    press(teacher, "Make the club")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Year 6")
    next_year = teacher.url
    teacher.goto(f"{club}pupils/")
    open_link(teacher, "Move pupils")
    with teacher.expect_navigation():
        teacher.get_by_role("button", name=re.compile("Move everyone")).click()

    teacher.goto(next_year)
    set_homework(teacher, "A new year")
    expect(teacher.locator("#not-played bdi")).to_have_text([SAM, ZOE, MING])
    open_link(teacher, SAM)
    expect(teacher.locator("#member-games a")).to_have_count(3)
