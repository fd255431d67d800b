"""Tells a heading or a title from a row of names, in English, German or Spanish."""

import re
import unicodedata
from collections.abc import Sequence


def _words(text: str) -> set[str]:
    unaccented = unicodedata.normalize("NFD", text.casefold()).encode("ascii", "ignore").decode()
    return set(re.findall("[a-z0-9]+", unaccented))


_FIRST = _words(
    "first firstname given givenname forename forenames christian vorname vornamen rufname pila"
)
_LAST = _words(
    "last lastname family familyname surname surnames nachname nachnamen familienname zuname "
    "longname langname apellido apellidos apellido1 apellido2"
)
_NAME = _words("name names fullname studentname namen schülername nombre nombres")
_CHILD = _words(
    "pupil pupils student students child children learner learners schüler schülers schülerin "
    "schülerinnen kind kinder kindes alumno alumna alumnos alumnas alumnado estudiante estudiantes"
)
_FILLERS = _words(
    "full legal preferred of the and s vor und des der in innen n y de del a as completo "
    "primer segundo"
)
_HEADER_WORDS = _FIRST | _LAST | _NAME | _CHILD | _FILLERS
_TITLE = re.compile(
    r"(class|year|grade|total|points|klasse|klassenliste|gesamt|summe|clase|curso|grupo|lista)\b"
    r"|\d\d?\.?º ?([a-z]$|eso\b|primaria)|\d\d? ?[a-z]$|#\s|```|.*:$|[^,]*:,",
    re.IGNORECASE,
)


def is_title(row: Sequence[str]) -> bool:
    """Such as "Class 4B", "4b", "Here is the list:" or "Total 25"."""
    return bool(_TITLE.match(", ".join(filter(None, row))))


def name_columns(row: Sequence[str]) -> list[int]:
    """The columns that make up a name, in spoken order. There are none unless this is a heading."""
    cells = sorted(enumerate(map(_words, row)), key=lambda cell: "preferred" not in cell[1])
    first, last, names, whole, children = (
        [column for column, words in cells if _holds(words) == kind]
        for kind in ("first", "last", "name", "whole", "child")
    )
    # A Spanish name has two last names. Elsewhere, a second such column repeats the first.
    last = last[: 2 if "apellido" in "".join(row).casefold() else 1]
    # Beside "Vorname", "Name" is the last name. Beside "Apellidos", "Nombre" is the first.
    return first[:1] + (last or names[:1]) if first else (names + whole + children)[:1] + last


def _holds(words: set[str]) -> str | None:
    known = _HEADER_WORDS | {"1", "1er", "2"} if "apellido" in words else _HEADER_WORDS
    # Alone, "Christian" is a child.
    if not words <= known or words - _FILLERS == {"christian"}:
        return None
    if words & _LAST:
        return "whole" if words & (_FIRST | {"nombre", "nombres", "vor"}) else "last"
    if words & _FIRST:
        return "whole" if words & _NAME and "vorname" in words else "first"
    if words & _NAME:
        return "whole" if words & {"full", "preferred"} else "name"
    return "child" if words & _CHILD else None
