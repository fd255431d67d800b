"""The entry point of both `manage.py` and the installed `tercet` command."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import Error, connection

from config import __version__
from config.hosting import sites

_MAKE_A_SITE = {"demo_data", "migrate", "prepare", "serve"}
_NEED_A_SITE = {"backup", "changepassword", "cleanup", "createsuperuser", "verify_games"}


def main() -> None:
    # Django would answer with its own number, and loading the settings would make a data folder.
    if sys.argv[1:2] == ["version"] or "--version" in sys.argv:
        print(f"Tercet {__version__}")
        return
    with starting():
        if sys.argv[1:] and {"-h", "--help"}.isdisjoint(sys.argv):
            _look_for_site(sys.argv[1])
        execute_from_command_line()


def _look_for_site(command: str) -> None:
    if command == "migrate" and {"--plan", "--check"} & set(sys.argv):
        django.setup()
        sites.look()
    elif command in _MAKE_A_SITE:
        django.setup()
        # A host makes a PostgreSQL database on purpose, and `prepare` is the way to fill it.
        sites.before_making(
            may_start_again=command == "prepare" and connection.vendor == "postgresql"
        )
    elif command in _NEED_A_SITE:
        django.setup()
        # A backup is most wanted before the database is migrated.
        sites.before_using(may_be_older=command == "backup")
    # A restore could replace the file before the command has locked it.
    connection.close()


@contextmanager
def starting() -> Iterator[None]:
    """Load the settings. If they, the disk or the database fail, exit with one line of why."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # The database holds password hashes and sessions, and its folder may be open to other users.
    os.umask(0o077)
    try:
        # Django would hide a bad setting behind "Unknown command", so load them first.
        settings.INSTALLED_APPS  # noqa: B018
        yield
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (Error, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_database_trouble(error) if isinstance(error, Error) else str(error))


def _database_trouble(error: Error) -> str:
    cause = str(error).partition("\n")[0]
    if re.match(r'no such table|relation ".*" does not exist', cause):
        return "The database lacks its tables. Run `prepare`, or start `serve` once."
    return f"Cannot use the database {settings.DATABASES['default']['NAME']}: {cause}"
