from datetime import UTC, date, datetime, timedelta

import pytest

from games import days


@pytest.mark.parametrize(
    ("zone", "day", "end"),
    [
        ("UTC", date(2026, 3, 11), datetime(2026, 3, 12, tzinfo=UTC)),
        ("Asia/Kolkata", date(2026, 3, 11), datetime(2026, 3, 11, 18, 30, tzinfo=UTC)),
        ("America/New_York", date(2026, 3, 8), datetime(2026, 3, 9, 4, tzinfo=UTC)),
        # Chile's clocks jump from 24:00 to 01:00, so the next day has no midnight.
        ("America/Santiago", date(2026, 9, 5), datetime(2026, 9, 6, 4, tzinfo=UTC)),
    ],
)
def test_a_day_ends_where_the_next_begins_in_the_sites_zone(settings, clock, zone, day, end):
    settings.TIME_ZONE = zone
    assert days.end_of(day) == end
    assert days.day_of(end - timedelta(microseconds=1)) == day
    clock.move_to(end)
    assert days.today() == days.day_of(end) == day + days.DAY


def test_a_day_with_a_clock_change_has_its_true_length(settings):
    settings.TIME_ZONE = "America/New_York"
    assert days.end_of(date(2026, 3, 8)) - days.end_of(date(2026, 3, 7)) == timedelta(hours=23)


def test_a_week_runs_from_monday_to_sunday_across_a_new_year():
    monday = date(2025, 12, 29)
    mondays = [days.monday_of(monday + offset * days.DAY) for offset in range(8)]
    assert mondays == [monday] * 7 + [date(2026, 1, 5)]


@pytest.mark.parametrize(
    ("days_ago", "length"),
    [((), 0), ((0,), 1), ((0, 1, 2), 3), ((1, 2), 2), ((2, 3), 0), ((0, 2, 3), 1), ((1, 2, 4), 2)],
)
def test_a_streak_counts_back_from_today_or_yesterday_to_the_first_gap(clock, days_ago, length):
    assert days.streak(days.today() - ago * days.DAY for ago in days_ago) == length
