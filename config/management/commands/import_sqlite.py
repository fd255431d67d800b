from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.contenttypes.models import ContentType
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from config import environment
from config.hosting import sites, sqlite_files, versions

_SOURCE = "imported"
_ROWS_A_BATCH = 2000


class Command(BaseCommand):
    """`dumpdata` will not do: it cuts times to milliseconds and loads every row into memory."""

    help = "Copy every row of a SQLite instance into the empty PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=environment.path, help="a backup, or a stopped instance's database"
        )

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to import into.")
        versions.refuse_newer("The database", versions.applied_migrations())

        # The file is checked first, so that a mistyped name leaves no empty site behind.
        with sqlite_files.checked_copy(file, settings.TERCET_DATA_DIR) as copy:
            call_command("migrate", interactive=False, verbosity=0)
            if get_user_model().objects.exists():
                raise CommandError("That database has players already. Import into an empty one.")
            source = {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": copy,
                "OPTIONS": {},
                "DISABLE_SERVER_SIDE_CURSORS": False,
            }
            connections.settings[_SOURCE] = connection.settings_dict | source
            try:
                call_command("migrate", database=_SOURCE, interactive=False, verbosity=0)
                rows = _copy_all()
            finally:
                connections[_SOURCE].close()
        self.stdout.write(f"Imported {rows} rows from {file}")
        sites.after_filling()


@transaction.atomic
def _copy_all() -> int:
    # Migrating made content types and permissions, perhaps under other keys than the source's.
    ContentType.objects.all().delete()
    models = apps.get_models(include_auto_created=True)
    rows = sum(map(_copy, models))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # Until it has statistics, the planner takes the tables for empty.
        cursor.execute("ANALYZE")
    return rows


def _copy(model: type[Model]) -> int:
    rows = model._base_manager.using(_SOURCE).order_by("pk").iterator(_ROWS_A_BATCH)
    copied = 0
    while batch := list(islice(rows, _ROWS_A_BATCH)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied
