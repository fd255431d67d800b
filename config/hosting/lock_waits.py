"""PostgreSQL would wait for a lock for ever. SQLite's limit is an option of its connection."""

from typing import Any

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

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
