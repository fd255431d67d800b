"""Cuts pasted text into rows of cells, and takes out of each whatever is no part of a name."""

import csv
import re

from config.common.names import tidy, visible

from .spelling import ADDRESS

# Chinese, Japanese and Arabic have commas and semicolons of their own.
_PUNCTUATION = str.maketrans("\uff0c\u3001\u060c\uff1b\u061b", ",,,;;")
_DELIMITER_HINT = re.compile(r"\A\s*sep=.\n")
_MAIL_FIELD = re.compile(r"^ *(to|cc|bcc|an|para): +", re.IGNORECASE)
_RECIPIENT = r" ?<[^\s<>@]+@[^\s<>@]+>"
_BULLET = re.compile(
    r"^(?:[•·▪◦●○■☐\u2013\u2014\uf0b7]+|[-*>]+(?= |[^\W\d])"
    r"|[#(]?\d+(?:[.):ºª°]+(?!\d)-?| ?-(?!\d)| (?=\D))) *"
)
_DATE = re.compile(r"\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b")
_EMPTY_BRACKETS = re.compile(r"< ?>|\( ?\)|\[ ?\]")
_QUOTED = re.compile(r"^[\"'“„\u2018«]([^\"“”]*)[\"'”“\u2019»]$")
_NUMBER = re.compile(r"[+#]?[\d\s.,:/()%_=*-]*")


def cut_into_cells(text: str) -> tuple[list[list[str]], str]:
    """The rows that hold anything, and the mark that stood between their cells."""
    text = "\n".join(visible(text).translate(_PUNCTUATION).splitlines())
    text = re.sub(r"[^\S\t\n]+", " ", _DELIMITER_HINT.sub("", text))
    # Each recipient of an email gets a line, since their names may hold commas too.
    text = re.sub(rf"{_RECIPIENT} ?[,;] ?(?=[^<>@\n]*<)", "\n", _MAIL_FIELD.sub("", text))
    text = re.sub(_RECIPIENT, "", text)
    # A word processor puts a tab after each bullet, and that tab starts no column.
    text = re.sub(r"(?m)^ ?(\d+[.)ºª°]+-?|[-*•·▪◦\uf0b7])\t", r"\1 ", text)
    lines = [f"{line}\n" for line in text.split("\n") if line.strip()]
    delimiter = _delimiter(lines)
    try:
        cut = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # A quote that is never closed would swallow every line after it.
        cut = list(csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE))
    rows = [[tidy(cell) for cell in row] for row in cut]
    return [row for row in rows if any(row)], delimiter


def name_in(cell: str) -> str:
    """The cell without its bullet, address, date and quotes. A bare number leaves nothing."""
    bare = _EMPTY_BRACKETS.sub("", _DATE.sub("", ADDRESS.sub("", cell)))
    if bare != cell:
        bare = bare.strip(" -\u2013:")
    bare = _QUOTED.sub(r"\1", _BULLET.sub("", bare).strip(" ,;"))
    return "" if _NUMBER.fullmatch(bare) else tidy(bare)


def _delimiter(lines: list[str]) -> str:
    """A name may hold a comma, so any other mark that is on half of the lines comes first."""
    if all(line.startswith("|") for line in lines):
        return "|"
    bare = [re.sub(r'"[^"]*"', "q", line).strip() for line in lines]
    lines_with = {mark: sum(mark in line for line in bare) for mark in "\t;,"}
    common = (mark for mark, found in lines_with.items() if 2 * found >= len(lines))
    return next(common, max(",\t;", key=lines_with.__getitem__))
