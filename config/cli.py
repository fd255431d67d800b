"""The entry point of both `manage.py` and the installed `tercet` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would hide a bad setting behind "Unknown command", so load them first.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_database_trouble(error))


def _database_trouble(error: OperationalError) -> str:
    cause = str(error).partition("\n")[0]
    if cause.startswith("no such table"):
        return "The database has no tables yet. Start `serve` once, or run `migrate`."
    return f"Cannot use the database {settings.DATABASES['default']['NAME']}: {cause}"
