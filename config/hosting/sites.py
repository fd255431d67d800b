"""Looks for the site before a command runs, so that an empty one never passes for the real one."""

import os
import sys
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import connection

from config.hosting import data_folder, versions
from config.hosting.sqlite_files import database_file


def look(*, may_start_again: bool = False) -> bool:
    """Whether there is a site. It stops the command if there should be one, here or elsewhere."""
    is_made = _has_tables()
    if is_made and get_user_model().objects.exists():
        return True
    _refuse_site_in_download()
    if is_made:
        _say_empty()
    elif not may_start_again:
        _refuse_lost_site()
    return is_made


def before_making(*, may_start_again: bool = False) -> None:
    """For a command that makes a site if there is none."""
    if look(may_start_again=may_start_again):
        return
    print(f"There is no site in {_place()}, so this makes a new, empty one.", flush=True)
    if connection.vendor == "sqlite":
        print("If you have one elsewhere, run `restore` with its data folder.", flush=True)
    for folder in {data_folder.of_user(), settings.TERCET_DATA_DIR}:
        if data_folder.has_database(folder) and str(folder / data_folder.DATABASE) != _place():
            print(f"The site in {folder} is another one, and is left as it is.", flush=True)


def before_using(*, may_be_older: bool = False) -> None:
    """For a command that is of no use without a site."""
    if not look():
        raise CommandError(
            f"There is no site in {_place()}. Check TERCET_DATA_DIR and DATABASE_URL. "
            "To make a new one, run `prepare` or start `serve` once."
        )
    if not may_be_older:
        versions.require_current()


def after_filling() -> None:
    """For a command that has put a copy in the site's place. Says what the copy did not bring."""
    folder = settings.TERCET_DATA_DIR
    if not get_user_model().objects.exists():
        _say_empty()
    elif os.environ.get("TERCET_SECRET_KEY"):
        print(
            "The key is TERCET_SECRET_KEY. Make sure that it is the old site's before you start, "
            "or everyone is signed out and guests lose their games."
        )
    elif data_folder.has_unused_key(folder):
        print(
            f"The key in {folder / data_folder.KEY} is new. Put the old site's in its place before "
            "you start, or everyone is signed out and guests lose their games."
        )


def _say_empty() -> None:
    print(f"The site in {_place()} is empty: it has no players.", flush=True)


def _has_tables() -> bool:
    # Connecting would make a missing file, and would delete the log beside an emptied one.
    if connection.vendor == "sqlite" and not data_folder.has_content(database_file()):
        return False
    return get_user_model()._meta.db_table in connection.introspection.table_names()


def _place() -> str:
    if connection.vendor == "sqlite":
        return str(database_file())
    return f"the PostgreSQL database {connection.settings_dict['NAME']}"


def _refuse_lost_site() -> None:
    folder = settings.TERCET_DATA_DIR
    if not data_folder.has_had_a_site(folder):
        return
    if connection.vendor == "sqlite":
        advice = (
            "Check DATABASE_URL, put the file back, or run `restore` with a backup. "
            "To start again with nobody, move that folder away."
        )
    else:
        advice = (
            "Check DATABASE_URL, or fill the database with `import_sqlite` or pg_restore. "
            "To start again with nobody, run `prepare`."
        )
    raise CommandError(
        f"There is no site in {_place()}, but {folder} has the key or the backups of one. {advice}"
    )


def _refuse_site_in_download() -> None:
    """`manage.py` keeps a site beside itself, where the installed command would not look."""
    is_chosen = os.environ.get("TERCET_DATA_DIR") or os.environ.get("DATABASE_URL")
    if is_chosen or data_folder.of_user() != settings.TERCET_DATA_DIR:
        return
    # The command may be run in the download, or from a virtual environment inside it.
    for download in (Path.cwd(), Path(sys.prefix).parent):
        if data_folder.has_database(folder := download / "data"):
            raise CommandError(
                f"There is a site in {folder}, but this command uses {settings.TERCET_DATA_DIR}, "
                "which has no players. Set TERCET_DATA_DIR to choose one of the two. "
                "Or, to bring the site over, run: "
                f'{sys.argv[0]} restore "{folder}"'
            )
