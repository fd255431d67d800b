import pytest
from django.db import connection

from config.common import daily_backups


@pytest.fixture
def backups(settings, tmp_path):
    settings.TERCET_DATA_DIR = tmp_path
    daily_backups.folder().mkdir()
    return daily_backups.folder()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is backed up.")
def test_it_shows_the_last_daily_backup_in_the_sites_time(site, backups, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    (backups / "automatic-unfinished").mkdir()
    assert "No daily backup yet" in site.get("/admin/").text

    (backups / "automatic-0001-20200310-080000.sqlite3").touch()
    (backups / "automatic-0002-20200311-233000.sqlite3").touch()
    assert "Last daily backup: 12 March 2020, 00:30 CET" in site.get("/admin/").text


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite is backed up.")
def test_a_backup_from_before_a_move_to_postgresql_is_not_shown(site, backups):
    (backups / "automatic-0001-20200310-080000.sqlite3").touch()
    page = site.get("/admin/").text
    assert "does not back up PostgreSQL" in page
    assert "Last daily backup" not in page
