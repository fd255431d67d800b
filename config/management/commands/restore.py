from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config import environment
from config.hosting import sites, sqlite_files


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup, and keep the one that it replaces."
    # The checks may open the database, which may be damaged.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=environment.path, help="a backup, or a data folder with its secret key"
        )

    def handle(self, *, file: Path, **options: Any) -> None:
        kept = sqlite_files.restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is now {kept}")
        sites.after_filling()
