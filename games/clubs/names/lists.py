"""Lays a class list out as a table, and suggests the rows and columns that hold its names."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import takewhile

from .cells import cut_into_cells, name_in
from .headers import is_title, name_columns
from .spelling import tidy_lines

_MOST_COLUMNS = 100
_MOST_TITLES = 10
_AND = re.compile(r"(?:^| )(?:and|und|y|&) ")
_SUFFIX = re.compile(r"(jr|sr|jnr|ii|iii|iv)\.?", re.IGNORECASE)


class Layout(StrEnum):
    COLUMNS = auto()
    EVERY_CELL = auto()
    WHOLE_LINES = auto()


@dataclass
class ClassList:
    rows: list[list[str]]
    layout: Layout
    # The organiser can change these two: the columns of a name in order, and the rows of children.
    columns: list[int]
    ticked: set[int]
    heading: list[str] | None = None

    @property
    def names(self) -> list[str]:
        rows = (row for index, row in enumerate(self.rows) if index in self.ticked)
        return [name for row in rows if (name := self._name_in(row))]

    def _name_in(self, row: list[str]) -> str:
        parts = [row[column] for column in self.columns if column < len(row)]
        if self.layout is not Layout.WHOLE_LINES:
            parts = [part if part.isdecimal() else name_in(part) for part in parts if part]
            if len(parts) == 1 and parts[0].count(",") == 1:
                parts = [part.strip() for part in reversed(parts[0].split(","))]
        return " ".join(sorted(filter(None, parts), key=lambda one: bool(_SUFFIX.fullmatch(one))))


def read_list(text: str, layout: Layout | None = None) -> ClassList:
    lines = tidy_lines(text)
    # Some schools give children numbers, to keep their names off the computer.
    if layout is Layout.WHOLE_LINES or (not layout and all(map(str.isdecimal, lines))):
        return ClassList(
            [[line] for line in lines], Layout.WHOLE_LINES, [0], set(range(len(lines)))
        )

    rows, mark = cut_into_cells(text)
    # People type a space after a comma, and spreadsheets do not.
    is_typed = mark == "," and ", " in text
    start, heading = _start(rows, is_typed)
    children = {
        index: row
        for index, row in enumerate(rows)
        if index >= start and row != heading and not is_title(row) and any(map(name_in, row))
    }
    body = list(children.values())
    if layout is Layout.EVERY_CELL or (not (layout or heading) and _is_run(body, is_typed)):
        cells = [cell for row in body for cell in (*row[:-1], *_AND.split(row[-1].rstrip(".")))]
        rows = [[cell] for cell in cells if name_in(cell)]
        return ClassList(rows, Layout.EVERY_CELL, [0], set(range(len(rows))))
    # A lone "Name" above "Lee, Ann" heads the whole line.
    if heading and len(heading) == 1 and mark == ",":
        heading, is_typed = None, True
    columns = name_columns(heading) if heading else _likely_columns(body, is_typed)
    rows = [row[:_MOST_COLUMNS] for row in rows]
    return ClassList(rows, Layout.COLUMNS, columns, set(children), heading)


def _start(rows: list[list[str]], is_typed: bool) -> tuple[int, list[str] | None]:
    """The first row that may be a child, and the heading above it."""
    widths = [sum(map(bool, row)) for row in rows]
    for index, row in enumerate(rows[: _MOST_TITLES + 1]):
        columns = name_columns(row)
        # A column that says "Student" in every row gives a role.
        if columns and columns not in map(name_columns, rows[index + 1 : index + 2]):
            # Only titles come before a heading, so a child called Child further down is not one.
            width = max(widths[index], 2)
            above = (is_title(rows[up]) or widths[up] < width for up in range(index))
            if len(columns) > 1 or all(above):
                return index + 1, row
    titles = len(list(takewhile(lambda width: width == 1, widths)))
    is_grid = len(rows) - titles > max(titles, 2) and min(widths[titles:]) > 1
    return titles if is_grid and not is_typed else 0, None


def _is_run(rows: list[list[str]], is_typed: bool) -> bool:
    """Whether the names run along the lines, as in an email."""
    words = [[cell for cell in map(name_in, row) if _is_wordy(cell)] for row in rows]
    widest = max(map(len, words), default=0)
    if widest > 1 and all(" " in cell for row in words for cell in row):
        return len(rows) == 1 or len(set(map(len, rows))) > 1 or (is_typed and widest > 2)
    return widest > 2 and (is_typed or len(rows) == 1)


def _likely_columns(rows: list[list[str]], is_typed: bool) -> list[int]:
    filled = {
        column: cells
        for column in range(min(max(map(len, rows), default=0), _MOST_COLUMNS))
        if (cells := [cell for row in rows if column < len(row) and (cell := name_in(row[column]))])
    }
    likely = [column for column, cells in filled.items() if _could_be_names(cells)]
    columns = likely[:2] or list(filled)[:1] or [0]
    if is_typed or not likely:
        return columns[::-1]
    are_whole = len(rows) > 1 and all(" " in cell for cell in filled[columns[0]])
    return columns[:1] if are_whole else columns


def _could_be_names(cells: list[str]) -> bool:
    """A column that is the same all the way down is a class or a teacher."""
    is_constant = len(cells) > 2 and len(set(cells)) == 1
    return 2 * sum(map(_is_wordy, cells)) >= len(cells) and not is_constant


def _is_wordy(cell: str) -> bool:
    return not re.search(r"\d|^[A-Za-z]?$", cell)
