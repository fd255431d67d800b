"""SQL that is built once, for the small queries on a claim's path and for nothing else.

The ORM takes several times as long to build such a query as the database takes to run it. This
leans on Django's compiler and sends no signals, so the import contract lists who may use it.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, Model, QuerySet

M = TypeVar("M", bound=Model)


class Given(Expression):
    """Stands, in a `Prepared` query, for a value that is given each time it runs."""

    def __init__(self, name: str, field: Field[Any, Any]) -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)

    def fill(self, values: dict[str, Any], database: Any) -> Any:
        return self.output_field.get_db_prep_value(values[self.name], database)


class Prepared:
    """A `values_list` query, compiled at its first use."""

    def __init__(self, query: QuerySet[Any, Any]) -> None:
        self._query = query

    @cached_property
    def _compiled(self) -> tuple[Any, str, dict[str, Any], Any]:
        compiler: Any = self._query.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        # By name, since SQLite's backend searches the SQL for positional ones at every run.
        named = {f"p{index}": parameter for index, parameter in enumerate(parameters)}
        sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in named)
        return compiler, sql, named, converters

    def rows(self, **values: Any) -> list[Sequence[Any]]:
        compiler, sql, parameters, converters = self._compiled
        with connection.cursor() as cursor:
            filled = {
                name: one.fill(values, cursor.db) if isinstance(one, Given) else one
                for name, one in parameters.items()
            }
            cursor.execute(sql, filled)
            rows = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows


@cache
def columns(model: type[Model], through: str = "") -> tuple[str, ...]:
    """What to select for `instance`."""
    prefix = f"{through}__" if through else ""
    return tuple(prefix + field.attname for field in model._meta.concrete_fields)


def instance(model: type[M], row: Sequence[Any]) -> M:
    return model.from_db(DEFAULT_DB_ALIAS, columns(model), row)


def with_parent(model: type[M], name: str, row: Sequence[Any]) -> M:
    """As `select_related`, from the model's columns and then those through its key `name`."""
    parent: Any = model._meta.get_field(name).related_model
    own = len(columns(model))
    child = instance(model, row[:own])
    setattr(child, name, instance(parent, row[own:]))
    return child


def insert(row: Model) -> None:
    """As `save` for a new row, but it sends no signals and does not fetch the row's key."""
    _write(row, *_insert_statement(type(row)))


def values_of(row: Model) -> dict[str, Any]:
    """They are not copies, so the model must have no field that can be changed in place."""
    return {name: getattr(row, name) for name in columns(type(row))}


def update_changes(row: Model, stored: dict[str, Any]) -> None:
    """Save each field that differs from the row's earlier `values_of`. It sends no signals.

    Writing the others too would rewrite every index that holds them.
    """
    if names := tuple(name for name, value in stored.items() if getattr(row, name) != value):
        _write(row, *_update_statement(type(row), names))


def _write(row: Model, sql: str, fields: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [f.get_db_prep_save(getattr(row, f.attname), cursor.db) for f in fields]
        )


@cache
def _insert_statement(model: type[Model]) -> tuple[str, Sequence[Any]]:
    quote, meta = connection.ops.quote_name, model._meta
    fields: list[Any] = [field for field in meta.concrete_fields if not field.primary_key]
    names = ", ".join(quote(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({places})", fields  # noqa: S608


@cache
def _update_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, Sequence[Any]]:
    quote, meta = connection.ops.quote_name, model._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(changes)} WHERE {key}", fields  # noqa: S608
