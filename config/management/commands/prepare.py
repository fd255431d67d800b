from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.hosting import data_folder, lock_waits, sqlite_files, staticfiles
from config.hosting.versions import refuse_newer


class Command(BaseCommand):
    help = "Migrate the database and collect the static files. `serve` does this by itself."

    def handle(self, **options: Any) -> None:
        lock_waits.limit_waits_of_role()
        executor = MigrationExecutor(connection)
        refuse_newer("The database", executor.loader.applied_migrations)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            has_games = any(app == "games" for app, _ in executor.loader.applied_migrations)
            if has_games and connection.vendor == "sqlite":
                backup = sqlite_files.kept_file("before-migrating")
                sqlite_files.back_up(backup)
                self.stdout.write(f"Backed up the database to {backup} before migrating it.")
            call_command("migrate", interactive=False, verbosity=0)
        data_folder.mark_key_used(settings.TERCET_DATA_DIR)
        staticfiles.collect_if_changed()
