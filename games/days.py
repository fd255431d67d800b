"""The site's one definition of a day and a week: TERCET_TIME_ZONE, and weeks from Monday."""

import math
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

DAY = timedelta(days=1)


def day_of(moment: datetime) -> date:
    return timezone.localdate(moment)


def today() -> date:
    return timezone.localdate()


def end_of(day: date) -> datetime:
    """The first moment of the next day. In UTC, so that arithmetic ignores clock changes."""
    return timezone.make_aware(datetime.combine(day + DAY, time.min)).astimezone(UTC)


def seconds_to_midnight() -> int:
    """Rounded up, so that whoever waits this long finds the new day."""
    now = timezone.now()
    return math.ceil((end_of(day_of(now)) - now).total_seconds())


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def streak(days: Iterable[date]) -> int:
    """The days in a row, given newest first. A streak that ends yesterday is still alive."""
    length, expected = 0, today()
    for day in days:
        if day != expected and (length or day != expected - DAY):
            break
        length, expected = length + 1, day - DAY
    return length
