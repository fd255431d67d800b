"""What every page says of the Daily: its name, the streak and the wait for the next one."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games import days
from games.daily.deals import number_of
from games.daily.selectors import dailies_of, days_solved_in_time


class Status(NamedTuple):
    streak: int
    seconds_to_next: int
    time_to_next: str


def puzzle_name(day: date) -> str:
    return gettext("Daily #%(number)s") % {"number": number_of(day)}


def present_status(player: User | None) -> Status:
    seconds = days.seconds_to_midnight()
    hours, minutes = divmod(-(-seconds // 60), 60)
    wait = gettext("%(hours)s h %(minutes)s min") if hours else gettext("%(minutes)s min")
    streak = days.streak(days_solved_in_time(dailies_of(player)))
    return Status(streak, seconds, wait % {"hours": hours, "minutes": minutes})
