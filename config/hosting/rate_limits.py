"""The cache in which allauth counts what each visitor does."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import OperationalError, connection, transaction

_LOCK_SUFFIX = ":lock"


class RateLimitCache(DatabaseCache):
    """A database cache that raises its faults, and whose locks are the database's own.

    allauth guards a count by adding a key that ends in ":lock", and deleting it afterwards. If it
    cannot add that key within a second, it tells the visitor that they are over the limit. Here
    the lock is a transaction, so a crowd takes turns, and no lock outlives a crash.
    """

    def __init__(self, table: str, params: dict[str, Any]) -> None:
        super().__init__(table, params)
        # Django gives each thread a cache object of its own.
        self._locks: dict[str, ExitStack] = {}

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        if not key.endswith(_LOCK_SUFFIX):
            with _raising_faults():
                return super().add(key, value, timeout, version)
        with ExitStack() as lock:
            # On SQLite, a transaction begins by taking the write lock.
            lock.enter_context(transaction.atomic())
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [key])
            self._locks[key] = lock.pop_all()
        return True

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        with _raising_faults():
            super().set(key, value, timeout, version)

    def delete(self, key: str, version: int | None = None) -> bool:
        if key not in self._locks:
            return super().delete(key, version)
        self._locks.pop(key).close()
        return True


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
