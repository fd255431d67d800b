"""The entry point of both `manage.py` and the installed `tercet` command."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error


def main() -> None:
    with starting():
        execute_from_command_line()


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
    except ImproperlyConfigured as error:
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
