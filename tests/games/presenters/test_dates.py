from datetime import UTC, date, datetime

import pytest
from django.template import Context, Template

from games.presenters import dates

EVENING = datetime(2026, 3, 1, 20, 35, tzinfo=UTC)


@pytest.fixture(autouse=True)
def in_india(settings):
    settings.TIME_ZONE = "Asia/Kolkata"


def test_a_moment_names_the_sites_zone_until_a_script_rewrites_it():
    assert dates.moment(EVENING) == (
        '<time datetime="2026-03-01T20:35:00+00:00" data-local>2 Mar 2026, 02:05 IST</time>'
    )


def test_the_day_of_a_moment_is_the_sites():
    assert dates.day(EVENING) == dates.day(date(2026, 3, 2)) == "2 Mar 2026"


def test_the_note_names_the_zone_and_gives_scripts_its_offset():
    note = Template("{% load dates %}{% zone_note %}").render(Context())
    assert "midnight, Asia/Kolkata time" in note
    assert 'data-site-offset="+0530"' in note
