"""`serve` backs up and cleans by itself."""

import os
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import psutil
import psycopg
import pytest

from config.hosting.upkeep import DONE
from tests.hosting.servers import ROOT, wait_until
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting

IMPATIENT = (
    "from config import cli; from config.hosting import upkeep; "
    "upkeep.LOOK_EVERY_S = 0.05; cli.main()"
)


@contextmanager
def serve_when_due(instance):
    """A server that looks at the clock often, and whose jobs were last done a week ago."""
    impatient = replace(instance, program=(sys.executable, "-c", IMPATIENT))
    (instance.folder / DONE).touch()
    with impatient.serve(arguments=("--workers", "2"), cwd=ROOT) as server:
        os.utime(instance.folder / DONE, (0, time.time() - 7 * 24 * 3600))
        yield server


def is_done(instance):
    return (instance.folder / DONE).stat().st_mtime > time.time() - 3600


def run_sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def add_expired_session(instance):
    run_sql(instance.database, "INSERT INTO django_session VALUES ('old', '', '2020-01-01')")


def has_expired_session(file):
    return bool(run_sql(file, "SELECT 1 FROM django_session WHERE session_key = 'old'"))


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.sample
def test_two_workers_make_one_backup_that_restores_and_then_clean_up(instance):
    add_expired_session(instance)
    with serve_when_due(instance) as server:
        assert Visitor(server.port).begin("sprint10").finish().finds == 10
        wait_until(lambda: is_done(instance), "the daily jobs")
    assert "ERROR" not in server.log
    assert not has_expired_session(instance.database)

    [backup] = (instance.folder / "backups").iterdir()
    assert backup.stat().st_mode & 0o777 == 0o600
    instance.run("restore", backup)
    assert has_expired_session(instance.database)


def test_a_failed_backup_is_logged_once_while_cleanup_and_play_go_on(instance):
    add_expired_session(instance)
    (instance.folder / "backups").write_text("A file is in the folder's way.")
    with serve_when_due(instance) as server:
        wait_until(lambda: not has_expired_session(instance.database), "cleanup")
        assert Visitor(server.port).begin("sprint10").finish().finds == 10
        # Long enough for a second try to fail, if one began at once.
        time.sleep(2)
    assert server.log.count("The daily backup failed") == 1
    assert "Traceback" not in server.log
    assert not is_done(instance)


def test_a_backup_that_the_system_kills_is_logged(instance):
    add_expired_session(instance)
    run_sql(instance.database, "CREATE TABLE ballast AS SELECT zeroblob(60000000)")
    backups = instance.folder / "backups"
    with serve_when_due(instance) as server:
        wait_until(lambda: any(backups.glob("*/*/copy.sqlite3")), "the backup to begin")
        max(server.processes, key=lambda one: (one.create_time(), one.pid)).kill()
        wait_until(lambda: not has_expired_session(instance.database), "cleanup")
    assert server.log.count("The daily backup failed") == 1
    assert not any(backups.glob("*.sqlite3"))
    assert not is_done(instance)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_stop_in_mid_backup_leaves_no_process_and_no_half_backup(instance, stop):
    run_sql(instance.database, "CREATE TABLE ballast AS SELECT zeroblob(60000000)")
    backups = instance.folder / "backups"
    with serve_when_due(instance) as server:
        wait_until(lambda: any(backups.glob("*/*/copy.sqlite3")), "the backup to begin")
        processes = server.processes
        server.process.send_signal(stop)
        wait_until(lambda: not any(map(is_running, processes)), "every process to end")
    assert "Traceback" not in server.log
    finished = list(backups.glob("*.sqlite3"))
    # The backup may be finished while the workers drain, but not by an orphan.
    assert stop == signal.SIGTERM or not finished
    assert all(run_sql(file, "SELECT count(*) FROM ballast") == [(1,)] for file in finished)
    assert not is_done(instance)

    run_sql(instance.database, "DROP TABLE ballast")
    # A backup has the lowest priority, so on a busy machine 60 MB of empty pages take very long.
    run_sql(instance.database, "VACUUM")
    with serve_when_due(instance):
        wait_until(lambda: is_done(instance), "the daily jobs")
    [backup] = backups.iterdir()
    assert run_sql(backup, "PRAGMA integrity_check") == [("ok",)]


def test_on_postgresql_it_only_cleans_up(copy_of_prepared, new_database):
    url = new_database()
    instance = copy_of_prepared(DATABASE_URL=url)
    instance.run("prepare")
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("INSERT INTO django_session VALUES ('old', '', '2020-01-01')")
        with serve_when_due(instance) as server:
            wait_until(lambda: is_done(instance), "the daily jobs")
        assert database.execute("SELECT * FROM django_session").fetchall() == []
    assert "ERROR" not in server.log
    assert not (instance.folder / "backups").exists()
