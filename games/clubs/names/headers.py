"""Tells a header from a row of names, in English, German or Spanish."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto


class _Holds(Enum):
    FIRST_NAME = auto()
    LAST_NAME = auto()
    NAME = auto()
    # A column headed "Student" may hold a name, but one headed "Name" is likelier to.
    CHILD = auto()


def _words(text: str) -> set[str]:
    unaccented = unicodedata.normalize("NFD", text.casefold()).encode("ascii", "ignore").decode()
    return set(re.findall("[a-z0-9]+", unaccented))


_FIRST = _words(
    "first firstname given givenname forename forenames christian vorname vornamen rufname pila"
)
_LAST = _words(
    "last lastname family familyname surname surnames nachname nachnamen familienname zuname "
    "apellido apellidos apellido1 apellido2"
)
_NAME = _words("name names fullname studentname namen schülername nombre nombres")
_CHILD = _words(
    "pupil pupils student students child children learner learners schüler schülers schülerin "
    "schülerinnen kind kinder kindes alumno alumna alumnos alumnas alumnado estudiante estudiantes"
)
_FILLERS = _words(
    "full legal of the and s vor und des der in innen y de del a completo primer segundo"
)
_HEADER_WORDS = _FIRST | _LAST | _NAME | _CHILD | _FILLERS
_TITLE = re.compile(
    r"(class|year|grade|total|klasse|klassenliste|gesamt|summe|clase|curso|grupo|lista)\b|#\s|```|.*:$",
    re.IGNORECASE,
)


def is_title(line: str) -> bool:
    """Such as "Class 4B", "Here is the list:" or "Total 25"."""
    return bool(_TITLE.match(line))


def name_columns(row: Sequence[str]) -> list[int]:
    """The columns that make up a name, in spoken order. There are none unless this is a header."""
    kinds = [_holds(cell) for cell in row]
    first, last, names, children = (
        [column for column, kind in enumerate(kinds) if kind is wanted] for wanted in _Holds
    )
    plain = (names + children)[:1]
    # Beside "Vorname", "Name" is the last name. Beside "Apellidos", "Nombre" is the first.
    if first:
        return first[:1] + (last or names[:1])
    return plain + last


def _holds(cell: str) -> _Holds | None:
    words = _words(cell)
    # Alone, "Christian" is a child.
    if not words <= _HEADER_WORDS or words - _FILLERS == {"christian"}:
        return None
    if words & _LAST:
        return _Holds.NAME if words & (_FIRST | {"nombre", "vor"}) else _Holds.LAST_NAME
    if words & _FIRST:
        return _Holds.NAME if words & _NAME and "vorname" in words else _Holds.FIRST_NAME
    if words & _NAME:
        return _Holds.NAME
    return _Holds.CHILD if words & _CHILD else None
