"""What `serve` does once a day by itself: a backup, if the database is SQLite, and `cleanup`.

A thread of the parent process watches the clock, so the number of workers makes no difference.
It runs each job in a new process, because a worker may be forked from the parent at any moment,
and must not inherit a job's connections and locks.
"""

import logging
import multiprocessing
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from datetime import UTC, datetime, timedelta
from io import StringIO
from pathlib import Path

import django
import psutil
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.utils import timezone

from config.common import daily_backups
from config.hosting import sites, sqlite_files
from config.hosting.interpreter import exit_with_parent

logger = logging.getLogger(__name__)

# This file in the data folder was last touched when a day's jobs had all succeeded.
DONE = "upkeep-done"
LOOK_EVERY_S = 60.0
_RETRY_AFTER_S = 3600
_FAILED = "The daily %s failed, and will be tried again in an hour: %s"
_SHORTEST_GAP = timedelta(hours=12)
# While a backup is made, its copy, its journal and SQLite's temporary file are all on the disk.
_COPIES_AT_ONCE = 3
_ROOM_FOR_PLAY_MB = 100


def watch() -> None:
    """Never returns. It looks often, since one long sleep would stand still while a laptop does."""
    while True:
        time.sleep(LOOK_EVERY_S)
        try:
            has_failed = not _do_what_is_due()
        except OSError as error:
            logger.error("The daily backup and cleanup failed: %s", error)
            has_failed = True
        if has_failed:
            time.sleep(_RETRY_AFTER_S)


def is_due(last_done: datetime) -> bool:
    """On any other day, even an earlier one: a clock that was wrong must not stop the jobs."""
    is_another_day = timezone.localdate(last_done) != timezone.localdate()
    return is_another_day and abs(timezone.now() - last_done) >= _SHORTEST_GAP


def _do_what_is_due() -> bool:
    done: Path = settings.TERCET_DATA_DIR / DONE
    if done.exists() and not is_due(datetime.fromtimestamp(done.stat().st_mtime, UTC)):
        return True
    # The backup comes first, so that it holds whatever a wrong clock makes `cleanup` delete.
    is_backed_up = connection.vendor != "sqlite" or _run_apart("backup", _back_up_gently)
    is_clean = _run_apart("cleanup", _clean_up)
    if is_backed_up and is_clean:
        done.touch()
    return is_backed_up and is_clean


def _run_apart(name: str, job: Callable[[], None]) -> bool:
    # As Python exits it ends a daemonic process, and the next job must not then begin.
    if not threading.main_thread().is_alive():
        return False
    process = multiprocessing.get_context("spawn").Process(
        target=_run_here, args=(name, job), daemon=True
    )
    process.start()
    process.join()
    # A job logs its own failures, unless the system kills it, as it does when memory runs out.
    if process.exitcode not in {0, 1, -signal.SIGTERM, None}:
        logger.error(_FAILED, name, f"Its process was killed, with status {process.exitcode}.")
    return process.exitcode == 0


def _run_here(name: str, job: Callable[[], None]) -> None:
    exit_with_parent()
    # Ctrl+C reaches this process too. It is left to the parent, which ends the job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        django.setup()
        with redirect_stdout(StringIO()):
            sites.before_using()
            job()
    except (CommandError, ImproperlyConfigured, Error, OSError) as error:
        logger.error(_FAILED, name, error)
        sys.exit(1)


def _clean_up() -> None:
    """This keeps its priority, since claims would wait while it held the lock and had no core."""
    call_command("cleanup")


def _back_up_gently() -> None:
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if os.name == "nt" else 19)
    back_up()


def back_up() -> None:
    """Make today's backup if there is none, and only then delete those beyond the newest few."""
    folder = daily_backups.folder()
    folder.mkdir(exist_ok=True)
    lock = sqlite_files.try_lock(settings.TERCET_DATA_DIR / "upkeep.lock", "BEGIN EXCLUSIVE")
    if not lock:
        raise CommandError("Another server is backing up this database.")
    with closing(lock):
        # A backup that was cut short leaves its draft here.
        drafts = folder / "automatic-unfinished"
        shutil.rmtree(drafts, ignore_errors=True)
        latest = daily_backups.latest()
        if not latest or is_due(latest.made_at):
            _require_room(folder)
            _add_backup(drafts)
        for old in daily_backups.newest_first()[daily_backups.KEPT :]:
            old.file.unlink()


def _require_room(folder: Path) -> None:
    database = sqlite_files.database_file()
    size = sum(file.stat().st_size for file in (database, Path(f"{database}-wal")) if file.exists())
    needed_mb = _COPIES_AT_ONCE * size // 2**20 + _ROOM_FOR_PLAY_MB
    free_mb = shutil.disk_usage(folder).free // 2**20
    if free_mb < needed_mb:
        raise CommandError(
            f"The disk is too full. {folder} has {free_mb} MB free, and needs {needed_mb} MB."
        )


def _add_backup(drafts: Path) -> None:
    target = daily_backups.next_file()
    drafts.mkdir()
    try:
        sqlite_files.back_up(drafts / target.name)
        (drafts / target.name).rename(target)
    finally:
        shutil.rmtree(drafts)
