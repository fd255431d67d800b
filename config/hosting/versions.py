from collections.abc import Iterable

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader

_OWN_APPS = {"accounts", "games"}


def refuse_newer(name: str, applied_migrations: Iterable[tuple[str, str]]) -> None:
    """Old code on a newer schema could fail, or write rows that the new code misreads."""
    unknown = set(applied_migrations) - MigrationLoader(None).disk_migrations.keys()
    if any(app in _OWN_APPS for app, _ in unknown):
        raise CommandError(f"{name} comes from a newer Tercet. Upgrade this one first.")
