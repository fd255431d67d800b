"""How long anything waits for a locked database before it gives up."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.common.requests import arrival_of

_LOCK_NOT_AVAILABLE = "55P03"
_UNLESS_THE_HOST_SET_ONE = "FROM pg_settings WHERE name = 'lock_timeout' AND reset_val = '0'"


def limit_waits_of_connection(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """PgBouncer refuses a connection that asks for this as a start-up option."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT set_config(name, %s, false) {_UNLESS_THE_HOST_SET_ONE}",
                [f"{settings.TERCET_LOCK_WAIT_S}s"],
            )


def limit_waits_of_role() -> None:
    """A pooler may run each transaction on another connection, which has only the defaults."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT quote_ident(current_database()) {_UNLESS_THE_HOST_SET_ONE}")
        for (database,) in cursor.fetchall():
            cursor.execute(
                f"ALTER ROLE SESSION_USER IN DATABASE {database} "
                f"SET lock_timeout = '{settings.TERCET_LOCK_WAIT_S}s'"
            )


class ShareLockWaits:
    """Requests that queue behind a locked database wait together, and not one after another.

    Once a query has given up on a lock, every request that had arrived by then counts its own wait
    from its arrival. A request that queued only because the server is busy keeps its whole wait.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        self._gave_up_at = datetime.min.replace(tzinfo=UTC)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        arrived_at = arrival_of(request)
        was_hurried = False

        def run_query(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            nonlocal was_hurried
            try:
                # A transaction that has failed accepts nothing before its rollback.
                if self._gave_up_at <= arrived_at or sql.startswith("ROLLBACK"):
                    return execute(sql, *arguments)
                was_hurried = True
                return _run_in_time_left(arrived_at, execute, sql, *arguments)
            except OperationalError as error:
                if _is_lock_timeout(error.__cause__):
                    self._gave_up_at = timezone.now()
                raise

        with connection.execute_wrapper(run_query):
            response = self._get_response(request)
        if was_hurried and connection.vendor == "sqlite":
            whole_wait_ms = connection.settings_dict["OPTIONS"]["timeout"] * 1000
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA busy_timeout = {whole_wait_ms}")
        return response


def _run_in_time_left(
    arrived_at: datetime,
    execute: Callable[..., Any],
    sql: str,
    parameters: Any,
    many: bool,
    context: dict[str, Any],
) -> Any:
    left = arrived_at + timedelta(seconds=settings.TERCET_LOCK_WAIT_S) - timezone.now()
    # To PostgreSQL, a limit of 0 means none.
    left_ms = max(1, left // timedelta(milliseconds=1))
    if connection.vendor == "sqlite":
        execute(f"PRAGMA busy_timeout = {left_ms}", None, False, context)
        return execute(sql, parameters, many, context)
    # The limit ends with the transaction, so a pooler cannot hand it on to another client.
    with transaction.atomic(savepoint=False):
        execute(f"SET LOCAL lock_timeout = {left_ms}", None, False, context)
        return execute(sql, parameters, many, context)


def _is_lock_timeout(error: BaseException | None) -> bool:
    # A site on SQLite may have no PostgreSQL driver, so this names the error by its code.
    code = getattr(error, "sqlstate", None)
    return code == _LOCK_NOT_AVAILABLE or str(error) == "database is locked"
