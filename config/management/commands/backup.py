from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config import environment
from config.hosting import sqlite_files


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database to a new file, even during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=environment.path)

    def handle(self, *, file: Path, **options: Any) -> None:
        sqlite_files.back_up(file)
        self.stdout.write(f"Backed up to {file}")
