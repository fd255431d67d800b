"""Which daily backups are made and kept. tests/hosting/test_upkeep.py has `serve` make them."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management import CommandError
from django.db import connection

from config.common import daily_backups
from config.hosting import sqlite_files, upkeep

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is backed up.")

START = datetime(2027, 3, 1, 9, tzinfo=UTC)


@pytest.fixture(autouse=True)
def database(db, settings, tmp_path, monkeypatch):
    """A copy, which a test may damage."""
    settings.TERCET_DATA_DIR = tmp_path
    copy = tmp_path / "tercet.sqlite3"
    sqlite_files.back_up(copy)
    monkeypatch.setattr(sqlite_files, "database_file", lambda: copy)
    return copy


def back_up_on(*days):
    for day in days:
        with time_machine.travel(START + timedelta(days=day), tick=False):
            upkeep.back_up()


def days_kept():
    return [(one.made_at - START) / timedelta(days=1) for one in daily_backups.newest_first()][::-1]


@pytest.mark.parametrize(
    ("days", "kept"),
    [
        pytest.param(range(9), range(2, 9), id="always on"),
        pytest.param(range(0, 63, 7), range(14, 63, 7), id="on once a week"),
        pytest.param([0, 0.25, 0.5], [0], id="started again on one day"),
        pytest.param([0.25, 1, 1.875], [0.25, 1, 1.875], id="on a little earlier each day"),
        pytest.param([0.5, 0.75, 0.5, 0.75], [0.5], id="to and fro across midnight"),
        pytest.param([0, 1, 9000, 2], [0, 1, 9000, 2], id="a jump ahead and back"),
        pytest.param([9000, *range(7)], range(7), id="one from the future goes in its turn"),
        pytest.param([*range(7), -9000], [*range(1, 7), -9000], id="a jump back"),
    ],
)
def test_the_last_seven_days_of_use_are_kept(days, kept):
    back_up_on(*days)
    assert days_kept() == list(kept)
    assert len(list(daily_backups.folder().iterdir())) == len(kept)


def test_no_other_backup_is_ever_deleted():
    back_up_on(0)
    first = daily_backups.latest().file
    others = [
        sqlite_files.kept_file("before-migrating"),
        sqlite_files.kept_file("replaced"),
        *map(first.with_stem, ["automatic-2027-03-01", "automatic-0001-99999999-999999"]),
        *map(first.with_stem, [f"{first.stem} (copy)", f"keep-{first.stem}"]),
        first.with_suffix(".sqlite3.gz"),
    ]
    for file in others:
        shutil.copy(first, file)
    back_up_on(*range(1, 9))
    assert not first.exists()
    assert all(file.exists() for file in others)


def test_a_damaged_database_replaces_no_good_backup(database):
    back_up_on(*range(7))
    with closing(sqlite3.connect(database)) as damaged:
        damaged.executescript("INSERT INTO accounts_user_groups VALUES (1, 404, 404)")
    with pytest.raises(CommandError, match="is damaged"):
        back_up_on(7)
    assert days_kept() == list(range(7))
    assert len(list(daily_backups.folder().iterdir())) == 7


def test_a_backup_leaves_the_last_of_the_disk_to_the_database(database, monkeypatch):
    back_up_on(*range(7))
    room_for_one = SimpleNamespace(free=database.stat().st_size + 50 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: room_for_one)
    with pytest.raises(CommandError, match=r"too full.* has 5\d MB free, and needs 10\d MB"):
        back_up_on(7)
    assert days_kept() == list(range(7))


def test_two_servers_do_not_back_up_at_once(tmp_path):
    with (
        closing(sqlite_files.try_lock(tmp_path / "upkeep.lock", "BEGIN EXCLUSIVE")),
        pytest.raises(CommandError, match="Another server"),
    ):
        back_up_on(0)
    assert days_kept() == []
