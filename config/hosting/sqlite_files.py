"""Copying, checking and replacing a SQLite instance's database file."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from config.hosting import data_folder
from config.hosting.versions import refuse_newer


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This works on SQLite only. For PostgreSQL use pg_dump and pg_restore.")
    return Path(settings.DATABASES["default"]["NAME"]).resolve()


def kept_file(label: str) -> Path:
    """A new name in the instance's own folder of backups."""
    folder: Path = settings.TERCET_DATA_DIR / data_folder.BACKUPS
    folder.mkdir(exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


@contextmanager
def checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A sound, private copy of a Tercet database, live or not. It is deleted unless moved away."""
    if not source.is_file():
        raise CommandError(f"There is no database file at {source}.")
    try:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            copy = Path(scratch) / "copy.sqlite3"
            copy.touch(mode=0o600)
            _copy_and_check(source, copy)
            yield copy
    except OSError as error:
        raise CommandError(f"Cannot write in {folder}: {error.strerror}.") from None


def read_only_uri(file: PurePath) -> str:
    """`as_uri` would make a Windows network share the URI's host, which SQLite refuses."""
    return f"file:{quote(bytes(file), safe='')}?mode=ro"


def _copy_and_check(source: Path, copy: Path) -> None:
    try:
        with (
            closing(sqlite3.connect(read_only_uri(source.resolve()), uri=True)) as original,
            closing(sqlite3.connect(copy)) as duplicate,
        ):
            duplicate.execute("PRAGMA fullfsync=ON")
            # Unlike a copy of the file, this includes the commits that are still in the log.
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = duplicate.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise CommandError(f"{source} is damaged: {verdict.splitlines()[-1]}.")
            _check_origin(source, duplicate)
            if duplicate.execute("PRAGMA foreign_key_check").fetchone():
                raise CommandError(f"{source} is damaged: it refers to rows that it lacks.")
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot copy {source}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{source} is damaged, or is no SQLite database: {error}.") from None


def _check_origin(source: Path, database: sqlite3.Connection) -> None:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"django_migrations", "accounts_user", "games_game", "games_find"}:
        raise CommandError(f"{source} is not a Tercet database.")
    refuse_newer(str(source), database.execute("SELECT app, name FROM django_migrations"))


def back_up(target: Path) -> None:
    if target.exists():
        raise CommandError(f"{target} exists already. Choose a new name.")
    with checked_copy(database_file(), target.parent) as copy:
        _forget_visits(copy)
        copy.replace(target)


def _forget_visits(copy: Path) -> None:
    """The counts of the rate limits say who came when, and a backup would keep that for good."""
    try:
        with closing(sqlite3.connect(copy, isolation_level=None)) as database:
            # A first start that was cut short may not have made the table.
            if database.execute("PRAGMA table_info(rate_limits)").fetchall():
                # VACUUM drops what deleted rows leave in the file.
                database.executescript("PRAGMA fullfsync=ON; DELETE FROM rate_limits; VACUUM")
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot finish the backup: {error}.") from None


def restore(source: Path) -> Path | None:
    """Put `source` in the database's place, and say where the replaced one is kept.

    A data folder gives its key too, on which its sign-ins and its guests depend.
    """
    database, key = database_file(), b""
    if source.is_dir():
        with suppress(FileNotFoundError):
            key = (source / data_folder.KEY).read_bytes()
        source /= data_folder.DATABASE
    with closing(_lock("BEGIN EXCLUSIVE")), checked_copy(source, database.parent) as copy:
        kept = _set_aside(database)
        copy.replace(database)
        if key:
            _replace_key(key, kept or kept_file("replaced"))
    return kept


def _replace_key(key: bytes, kept_database: Path) -> None:
    folder: Path = settings.TERCET_DATA_DIR
    file = folder / data_folder.KEY
    if file.exists():
        shutil.copy(file, kept_database.with_suffix(f".{data_folder.KEY}"))
    file.write_bytes(key)
    data_folder.mark_key_used(folder)


def _set_aside(database: Path) -> Path | None:
    kept = kept_file("replaced") if database.exists() else None
    if kept:
        # Closing the last connection folds the log into the file. A damaged one keeps its log.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as last:
            last.execute("PRAGMA schema_version")
        shutil.move(database, kept)
    # A log left behind would be replayed into the restored file.
    for suffix in ("-wal", "-shm"):
        leftover = Path(f"{database}{suffix}")
        if kept and leftover.exists():
            shutil.move(leftover, f"{kept}{suffix}")
        leftover.unlink(missing_ok=True)
    return kept


def mark_in_use() -> sqlite3.Connection | None:
    """Keep `restore` away for as long as the result lives. Any number of servers may hold it."""
    if connection.vendor != "sqlite":
        return None
    return _lock("BEGIN", "PRAGMA schema_version")


def _lock(*statements: str) -> sqlite3.Connection:
    if held := try_lock(Path(f"{database_file()}.lock"), *statements):
        return held
    raise CommandError("A server or a restore is running on this database. Stop it first.")


def try_lock(path: Path, *statements: str) -> sqlite3.Connection | None:
    """SQLite's lock on an empty file: it works on every system, and dies with its process."""
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        for statement in statements:
            lock.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise CommandError(f"Cannot use {path}: {error}.") from None
    return lock
