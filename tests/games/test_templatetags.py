from datetime import UTC, datetime

from games.templatetags.tercet import moment


def test_a_moment_is_written_in_the_sites_time_zone(settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    assert moment(datetime(2026, 3, 1, 20, 35, tzinfo=UTC)) == (
        '<time datetime="2026-03-01T20:35:00+00:00" data-local>2 Mar 2026, 02:05 IST</time>'
    )
