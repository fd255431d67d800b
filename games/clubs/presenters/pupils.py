"""The step that shows an organiser what was understood of their list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.functional import Promise
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Club, Membership
from games.clubs.names.lists import ClassList, Layout
from games.clubs.names.spelling import key, numbered, told_apart
from games.clubs.selectors.clubs import pupils_by_key

# Each row's box is a field, and Django takes 1,000 fields in a request.
_MOST_ROWS = 500
_PARTS = (_("Start of the name"), _("Then"), _("And then"))
_LAYOUTS = {
    Layout.COLUMNS: _("One child, in columns"),
    Layout.EVERY_CELL: _("Several children"),
    Layout.WHOLE_LINES: _("One name, just as it is"),
}


@dataclass(frozen=True)
class Choices:
    """The pasted list as a table, with what is chosen in it."""

    table: ClassList
    packed: str
    layouts: Mapping[Layout, Promise]
    # What each column starts with: its heading, or else its first cell.
    samples: Sequence[str]
    # The label of each part of a name, and the column that it comes from.
    parts: Sequence[tuple[Promise, int | None]]


@dataclass(frozen=True)
class Known:
    """A name in the list that a pupil already has, and what a second such child would be called."""

    pupil: Membership
    namesake: str


@dataclass(frozen=True)
class Review:
    new_names: Sequence[str]
    # The names that were given a number, because the list repeats them.
    repeats: Sequence[str]
    known: Sequence[Known]

    @property
    def is_needed(self) -> bool:
        return bool(self.repeats or self.known)

    @property
    def summary(self) -> str:
        if not self.new_names:
            return gettext("Everyone in this list is in the club already. Nothing was changed.")
        return ngettext(
            "The list has %(count)d new pupil. Nobody is added until you say so.",
            "The list has %(count)d new pupils. Nobody is added until you say so.",
            len(self.new_names),
        ) % {"count": len(self.new_names)}


def review_of(club: Club, listed: Sequence[str]) -> Review:
    pupils, names = pupils_by_key(club), told_apart(listed)
    taken, known = {*pupils, *map(key, names)}, []
    for name in names:
        if pupil := pupils.get(key(name)):
            known.append(Known(pupil, numbered(name, taken)))
            taken.add(key(known[-1].namesake))
    new_names = [name for name in names if key(name) not in pupils]
    return Review(
        new_names=new_names,
        repeats=[name for name in new_names if name not in listed],
        known=known,
    )


def choices_in(table: ClassList, packed: str) -> Choices | None:
    if not 0 < len(table.rows) <= _MOST_ROWS:
        return None
    rows = [table.heading or [], *(row for at, row in enumerate(table.rows) if at in table.ticked)]
    samples = [
        next((row[column] for row in rows if column < len(row) and row[column]), "")
        for column in range(max(map(len, table.rows)))
    ]
    parts = list(zip_longest(_PARTS, table.columns[: len(_PARTS)]))
    return Choices(table, packed, _LAYOUTS, samples, parts)
