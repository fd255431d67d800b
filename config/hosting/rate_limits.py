"""The cache that holds the counts of `accounts.limits` and the answers of `accounts.once`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac


class RateLimitCache(DatabaseCache):
    """A database cache that raises its faults.

    It is no record of visits: a key is stored only as a keyed hash, and each write deletes the
    rows that have expired.
    """

    def __init__(self, table: str, params: dict[str, Any]) -> None:
        super().__init__(table, params)
        self.table = table

    def make_key(self, key: str, version: int | None = None) -> str:
        # A plain hash of a network address is undone by trying them all, so this takes the secret.
        return super().make_key(salted_hmac(__name__, key, algorithm="sha256").hexdigest(), version)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        with _raising_faults():
            super().set(key, value, timeout, version)
            self.delete_expired()

    def delete_expired(self) -> None:
        """Django would leave a row until its key is used again or the table is full."""
        table = connection.ops.quote_name(self.table)
        expired = f"SELECT cache_key FROM {table} WHERE expires < %s"  # noqa: S608
        if connection.vendor == "postgresql":
            # Two requests that each hold an expired row would otherwise wait for one another.
            expired += " FOR UPDATE SKIP LOCKED"
        with connection.cursor() as cursor:
            cursor.execute(
                f"DELETE FROM {table} WHERE cache_key IN ({expired})",  # noqa: S608
                [connection.ops.adapt_datetimefield_value(timezone.now())],
            )


@contextmanager
def _raising_faults() -> Iterator[None]:
    """Django's cache hides a write that failed, which would leave a wrong password uncounted."""
    faults: list[OperationalError] = []

    def note_fault(execute: Callable[..., Any], *query: Any) -> Any:
        try:
            return execute(*query)
        except OperationalError as fault:
            faults.append(fault)
            raise

    with transaction.atomic(), connection.execute_wrapper(note_fault):
        yield
        if faults:
            raise faults[0]
