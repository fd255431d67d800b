"""Reads a class list as it comes from a spreadsheet or an email, and notes what it assumed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import takewhile

from .cells import Cells, name_in, read_table
from .headers import is_title, name_columns
from .spelling import tidy_lines

Row = Sequence[str]

_MOST_TITLES = 5
_LAST_TWO = re.compile(r" (?:and|und|y|&) |^(?:and|und|y|&) ")
_SUFFIX = re.compile(r"(jr|sr|jnr|ii|iii|iv)\.?", re.IGNORECASE)
_YES_NO_OR_GENDER = re.compile(
    r"[mfwdxyn]|yes|no|ja|nein|sí|true|false|male|female|boy|girl|männlich|weiblich", re.IGNORECASE
)


class Layout(StrEnum):
    """How the cells of a line make names. The organiser can overrule the guess."""

    FIRST_LAST = auto()
    LAST_FIRST = auto()
    FIRST_COLUMN = auto()
    EVERY_CELL = auto()
    WHOLE_LINES = auto()


class Assumption(Enum):
    JOINED = auto()
    TURNED = auto()
    SPLIT = auto()
    COLUMNS_IGNORED = auto()
    TRIMMED = auto()


@dataclass
class Reading:
    names: list[str] = field(default_factory=list)
    # The lines that gave no name, such as a header.
    left_out: list[str] = field(default_factory=list)
    assumptions: set[Assumption] = field(default_factory=set)

    @property
    def is_plain(self) -> bool:
        """Whether each line was a name and nothing else."""
        return not (self.left_out or self.assumptions)


def read_list(text: str, layout: Layout | None = None) -> Reading:
    lines = tidy_lines(text)
    # Some schools give children numbers, to keep their names off the computer.
    if layout is Layout.WHOLE_LINES or all(line.isdecimal() for line in lines):
        return Reading(lines)

    table, reading = read_table(text), Reading()
    headed, rows = _below_header(table, reading)
    cells = [[name_in(cell) for cell in row] for row in rows]
    if layout is None and not headed:
        layout = _guess_layout(cells, has_typed_commas=table.has_typed_commas)
    place = {column: index for index, column in enumerate(_columns(cells, headed, layout))}
    for row, row_cells in zip(rows, cells, strict=True):
        columns = sorted(filter(place.__contains__, range(len(row))), key=place.__getitem__)
        parts = [row_cells[column] for column in columns if row_cells[column]]
        if not parts:
            reading.left_out.append(_as_line(row))
            continue
        reading.names += _names_from(parts, layout, reading)
        if len(parts) < _width(row):
            reading.assumptions.add(Assumption.COLUMNS_IGNORED)
        if not set(parts) <= set(row):
            reading.assumptions.add(Assumption.TRIMMED)
    if reading.is_plain and reading.names != lines:
        reading.assumptions.add(Assumption.TRIMMED)
    return reading


def _below_header(table: Cells, reading: Reading) -> tuple[list[int], Sequence[Row]]:
    """The columns that a header names, if there is one, and the rows that may hold children."""
    rows, place, kept = table.rows, _header_place(table.rows), []
    header = None if place is None else rows[place]
    titles = _titles_above_columns(table) if place is None else place
    for index, row in enumerate(rows):
        if index < titles or row == header or is_title(_as_line(row)):
            reading.left_out.append(_as_line(row))
        else:
            kept.append(row)
    return name_columns(header or ()), kept


def _header_place(rows: Sequence[Row]) -> int | None:
    """Only titles come before a header, so a child called Child further down is not one."""
    for index, row in enumerate(rows[: _MOST_TITLES + 1]):
        titles, following = rows[:index], rows[index + 1 : index + 2]
        # A column that says "Student" in every row gives a role.
        is_role = any(name_columns(one) == name_columns(row) for one in following)
        if name_columns(row) and not is_role:
            are_titles = all(_width(one) < max(_width(row), 2) for one in titles)
            return index if are_titles else None
    return None


def _titles_above_columns(table: Cells) -> int:
    """How many lines at the top stand outside a spreadsheet's columns."""
    titles = len(list(takewhile(lambda row: len(row) == 1, table.rows)))
    below = table.rows[titles:]
    is_grid = len(below) > max(titles, 2) and len(set(map(len, below))) == 1
    return titles if is_grid and not table.has_typed_commas else 0


def _guess_layout(rows: Sequence[Row], *, has_typed_commas: bool) -> Layout:
    filled = [names for row in rows if (names := [cell for cell in row if _is_wordy(cell)])]
    widest = max(map(len, filled), default=0)
    are_full_names = all(" " in cell for row in filled for cell in row)
    if len(filled) == 1 and widest > 1 and (widest > 2 or are_full_names):
        return Layout.EVERY_CELL
    # A spreadsheet's rows all have as many cells, and an email's wrapped lines do not.
    if widest > 1 and are_full_names and len(set(map(len, rows))) > 1:
        return Layout.EVERY_CELL
    if has_typed_commas:
        return Layout.EVERY_CELL if widest > 2 else Layout.LAST_FIRST
    if len(filled) > 1 and all(" " in row[0] for row in filled):
        return Layout.FIRST_COLUMN
    return Layout.FIRST_LAST


def _columns(rows: Sequence[Row], headed: list[int], layout: Layout | None) -> list[int]:
    """Where the names are."""
    if layout is None:
        return headed
    columns = defaultdict(list)
    for row in rows:
        for index, cell in enumerate(row):
            if cell:
                columns[index].append(cell)
    filled = sorted(columns)
    if layout is Layout.EVERY_CELL:
        return filled
    likely = sorted(headed) or [index for index in filled if _could_be_names(columns[index])]
    return (likely or filled[:1])[: 1 if layout is Layout.FIRST_COLUMN else 2]


def _could_be_names(column: Row) -> bool:
    """A column that is the same all the way down is a class or a teacher."""
    is_constant = len(column) > 2 and len(set(column)) == 1
    is_answers = all(_YES_NO_OR_GENDER.fullmatch(cell) for cell in column)
    return 2 * sum(map(_is_wordy, column)) >= len(column) and not (is_constant or is_answers)


def _is_wordy(cell: str) -> bool:
    return bool(cell) and not any(char.isdigit() for char in cell)


def _names_from(parts: list[str], layout: Layout | None, reading: Reading) -> list[str]:
    if layout is Layout.EVERY_CELL:
        reading.assumptions.add(Assumption.SPLIT)
        return [*parts[:-1], *filter(None, _LAST_TWO.split(parts[-1].rstrip("."), maxsplit=1))]
    is_turned = layout is Layout.LAST_FIRST
    if len(parts) == 1 and parts[0].count(",") == 1:
        parts, is_turned = [part.strip() for part in parts[0].split(",")], True
    if len(parts) > 1:
        is_turned = is_turned and not _SUFFIX.fullmatch(parts[-1])
        reading.assumptions.add(Assumption.TURNED if is_turned else Assumption.JOINED)
    return [" ".join(parts[::-1] if is_turned else parts)]


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _as_line(row: Row) -> str:
    return ", ".join(filter(None, row))
