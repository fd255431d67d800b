"""Whether a database has had the migrations that this release has, and no others."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MigrationName: TypeAlias = tuple[str, str]


@cache
def _known() -> frozenset[MigrationName]:
    return frozenset(MigrationLoader(None).disk_migrations)


def applied_migrations() -> set[MigrationName]:
    return set(MigrationRecorder(connection).applied_migrations())


def refuse_newer(name: str, applied: Iterable[MigrationName]) -> None:
    """Old code on a newer schema could fail, or write rows that the new code misreads."""
    if unknown := set(applied) - _known():
        raise CommandError(
            f"{name} comes from a newer Tercet: it has the migration {'.'.join(min(unknown))}. "
            "Upgrade this one first."
        )


def require_current() -> None:
    applied = applied_migrations()
    refuse_newer("The database", applied)
    if applied != _known():
        raise CommandError(
            "The database is not migrated for this Tercet. Run `prepare`, or start `serve` once."
        )
