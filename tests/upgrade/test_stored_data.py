"""What people stored with a release opens whole in today's code."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.upgrade.comparing import assert_nothing_lost

pytestmark = pytest.mark.hosting


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """The release's data folder after `prepare`. Tests play on copies of it."""
    folder = shutil.copytree(release.data, tmp_path_factory.mktemp("upgraded") / "data")
    release.instance(folder).run("prepare")
    return folder


@pytest.fixture
def without_database(upgraded, tmp_path):
    """A data folder with the old secret key and today's static files."""
    databases = shutil.ignore_patterns("*.sqlite3*")
    return shutil.copytree(upgraded, tmp_path / "data", ignore=databases)


@pytest.fixture
def old_database(release, tmp_path):
    """A copy, since even reading a database leaves files beside it."""
    return shutil.copy(release.data / "tercet.sqlite3", tmp_path)


def assert_plays_on(release, instance):
    shown = instance.report("tour")
    assert_nothing_lost(release.recorded("shown"), shown)
    games = len(release.recorded("story")["games"]) + shown["games added"]
    assert f"Checked {games} games" in instance.run("verify_games").stdout


def assert_keeps_every_value(release, old_file, new_file):
    with closing(sqlite3.connect(old_file)) as old, closing(sqlite3.connect(new_file)) as new:
        for correction in release.corrections("sql"):
            assert old.execute(correction["sql"]).rowcount, correction
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
        for (table,) in old.execute(tables).fetchall():
            rows = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f"{table}.[{column[0]}]" for column in rows.description)
            assert set(rows) <= set(new.execute(f"SELECT {columns} FROM {table}")), table


def test_upgrading_changes_no_stored_value(release, old_database, upgraded):
    assert_keeps_every_value(release, old_database, upgraded / "tercet.sqlite3")


def test_no_network_address_is_left_in_the_database_or_its_backup(old_database, upgraded):
    (backup,) = (upgraded / "backups").iterdir()
    assert b"127.0.0.1" in Path(old_database).read_bytes()
    assert b"127.0.0.1" not in backup.read_bytes()
    with closing(sqlite3.connect(upgraded / "tercet.sqlite3")) as database:
        assert database.execute("SELECT * FROM rate_limits").fetchall() == []


@pytest.mark.sample("format-2")
def test_an_old_data_folder_shows_the_same_and_plays_on(release, upgraded, tmp_path):
    assert_plays_on(release, release.instance(shutil.copytree(upgraded, tmp_path / "data")))


def test_old_games_have_their_best_averages_and_count_towards_a_level(release, upgraded, tmp_path):
    shown = release.instance(shutil.copytree(upgraded, tmp_path / "data")).report("additions")
    # The mean of the middle three of ada's first five Juniors, of which she gave one up.
    average = {"format-1": "0:26.33", "format-2": "0:24.36"}[release.folder.name]
    assert shown["averages"] == {"all": {"ada": average}, "week": {"ada": average}, "day": {}}
    # Nine games of 50 s and his three old ones average between 42 s and a minute.
    assert shown["levels"] == [None] * 8 + ["5"]


def test_an_old_database_moved_to_postgresql_shows_the_same_and_plays_on(
    release, old_database, without_database, new_database
):
    instance = release.instance(without_database, DATABASE_URL=new_database())
    instance.run("import_sqlite", old_database)
    assert_plays_on(release, instance)


def test_an_old_backup_restores_and_upgrades(release, without_database, tmp_path):
    backup = shutil.copy(release.folder / "backup.sqlite3", tmp_path)
    instance = release.instance(without_database)
    instance.run("restore", backup)
    instance.run("prepare")
    assert_keeps_every_value(release, backup, instance.database)
    recorded, shown = release.recorded("shown"), instance.report("glance")
    topics = ("cookies", "games", "exports")
    assert_nothing_lost({topic: recorded[topic] for topic in topics}, shown)
