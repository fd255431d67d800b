"""The table of progress for a spreadsheet: plain numbers, and names that stay text."""

from collections.abc import Iterator
from datetime import datetime
from unicodedata import normalize

from django.utils import timezone
from django.utils.formats import get_format
from django.utils.text import slugify
from django.utils.translation import pgettext_lazy

from games import days
from games.clubs.models import Club
from games.presenters import wording

from .progress import most_missed, sorted_progress

HEADER = (
    pgettext_lazy("heading in a spreadsheet", "name"),
    pgettext_lazy("heading in a spreadsheet", "games"),
    pgettext_lazy("heading in a spreadsheet", "typical_find_ms"),
    pgettext_lazy("heading in a spreadsheet", "typical_find_mode"),
    pgettext_lazy("heading in a spreadsheet", "trend_percent"),
    pgettext_lazy("heading in a spreadsheet", "accuracy_percent"),
    pgettext_lazy("heading in a spreadsheet", "hints"),
    pgettext_lazy("heading in a spreadsheet", "most_often_wrong"),
    pgettext_lazy("heading in a spreadsheet", "last_played"),
)
# A spreadsheet may run a cell that starts with one of these, or with its full-width form.
_FORMULA_STARTS = ("=", "+", "-", "@")


def file_name(club: Club) -> str:
    parts = (slugify(club.name, allow_unicode=True), "progress", days.today().isoformat())
    return f"{'-'.join(filter(None, parts))}.csv"


def delimiter() -> str:
    """Where the comma is the decimal mark, a spreadsheet expects a semicolon between cells."""
    return ";" if get_format("DECIMAL_SEPARATOR") == "," else ","


def export_rows(club: Club, sort: str) -> Iterator[tuple[str | int | None, ...]]:
    """None is an empty cell. The numbers are whole, since countries differ on the decimal mark."""
    yield tuple(map(str, HEADER))
    for one in sorted_progress(club, sort):
        yield (
            as_text(one.member.name),
            one.games,
            None if one.find_ms is None else round(one.find_ms),
            wording.mode_name(one.mode) if one.mode else None,
            one.trend,
            None if one.accuracy is None else round(100 * one.accuracy),
            one.hints,
            most_missed(one),
            _moment(one.last_played) if one.last_played else None,
        )


def _moment(value: datetime) -> str:
    """In the site's zone, with its offset from UTC, since the reader may be in another."""
    return timezone.localtime(value).isoformat(" ", "minutes")


def as_text(name: str) -> str:
    """An apostrophe in front keeps a spreadsheet from reading the name as a formula."""
    first = normalize("NFKC", name[:1])
    return f"'{name}" if first.isspace() or first in _FORMULA_STARTS else name
