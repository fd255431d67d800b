"""Cards in the database: codes that a person can read, and tuples in Python."""

from functools import lru_cache
from typing import Any

from django.db import models

from games.engine import Cards, Sets, code_of, parse_code


def write_cards(cards: Cards) -> str:
    return " ".join(map(code_of, cards))


# Stats read the same 1,080 sets many thousands of times.
@lru_cache(maxsize=4096)
def _read_cards(text: str) -> Cards:
    return tuple(map(parse_code, text.split()))


class CardsField(models.Field[Any, Any]):
    """Cards in order, stored as `0012 2210`."""

    def get_internal_type(self) -> str:
        return "TextField"

    def read(self, text: str) -> Any:
        return _read_cards(text)

    def write(self, value: Any) -> str:
        return write_cards(value)

    def from_db_value(self, value: str | None, *args: Any) -> Any:
        return None if value is None else self.read(value)

    def to_python(self, value: Any) -> Any:
        return self.read(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return value if value is None or isinstance(value, str) else self.write(value)

    def value_to_string(self, obj: models.Model) -> str:
        return self.write(self.value_from_object(obj))


class SetsField(CardsField):
    """Several claims or boards, stored as `0000 0001 0002,0000 0010 0020`."""

    def read(self, text: str) -> Sets:
        return tuple(map(_read_cards, text.split(","))) if text else ()

    def write(self, value: Sets) -> str:
        return ",".join(map(write_cards, value))
