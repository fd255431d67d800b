"""A month of puzzles, with those that the player has solved."""

import calendar
from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.daily.deals import FIRST_DAY
from games.daily.selectors import solved_days
from games.presenters import dates


class Day(NamedTuple):
    date: date
    url: str
    """Empty for a day whose puzzle is not out yet."""

    label: str
    state: str
    """`solved` on its day, solved `late`, or `open`."""


class Month(NamedTuple):
    name: str
    weekdays: list[str]
    weeks: list[list[Day | None]]
    earlier: str
    later: str


def puzzle_url(day: date) -> str:
    return reverse("daily_page", args=[] if day == days.today() else [day.isoformat()])


def present_month(player: User | None, within: date) -> Month:
    first = within.replace(day=1)
    last = within.replace(day=calendar.monthrange(within.year, within.month)[1])
    solved = solved_days(player, first, last)
    return Month(
        name=dates.month(first),
        weekdays=[str(name) for name in WEEKDAYS_ABBR.values()],
        weeks=[
            [_day(day, in_time=solved.get(day)) if first <= day <= last else None for day in week]
            for week in calendar.Calendar().monthdatescalendar(first.year, first.month)
        ],
        earlier=f"{first - days.DAY:%Y-%m}" if first > FIRST_DAY else "",
        later=f"{last + days.DAY:%Y-%m}" if last < days.today() else "",
    )


def _day(day: date, *, in_time: bool | None) -> Day:
    state, label = {
        True: ("solved", gettext("%(date)s, solved on the day")),
        False: ("late", gettext("%(date)s, solved later")),
        None: ("open", gettext("%(date)s, not solved")),
    }[in_time]
    url = puzzle_url(day) if day <= days.today() else ""
    return Day(day, url, label % {"date": dates.day(day)}, state)
