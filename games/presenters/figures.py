"""A labelled figure, where it leads, and the averages as Stats and a result both show them."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games.engine import Mode
from games.selectors.averages import Averages, FinishedAverage
from games.selectors.set_kinds import TimedFind

from . import wording


class Note(NamedTuple):
    text: str
    url: str = ""


class Figure(NamedTuple):
    label: str
    value: str
    notes: tuple[Note, ...] = ()
    url: str = ""
    """The game, or the list of games, that it comes from."""


def url_of_run(ids: Mapping[int, UUID] | None, mode: Mode, games: int, since: int = 0) -> str:
    """To a run of `games`, after which `since` more were played. `ids` are those of `Stats`."""
    if not ids or not {since, since + games - 1} <= ids.keys():
        return ""
    return to_run(mode, ids[since + games - 1], ids[since])


def present_average(
    averages: Averages, mode: Mode, ids: Mapping[int, UUID] | None = None
) -> Figure:
    """Given the `ids` of the games that it was made from, it leads to them and adds its best."""
    strict, finished = averages
    size = {"count": strict.size}
    label, value = gettext("Average of %(count)s") % size, wording.figure(strict.current, mode)
    if not strict.has_enough:
        needs = ngettext("Needs %(count)s game", "Needs %(count)s games", strict.size) % size
        return Figure(label, value, (Note(needs),))
    notes = []
    if finished:
        notes += _finished_notes(finished, mode, url_of_run(ids, mode, finished.span))
        if strict.current is None:
            value = gettext("Void")
    if ids and strict.best is not None:
        best = gettext("Best %(result)s") % {"result": wording.figure(strict.best, mode)}
        notes.append(Note(best, url_of_run(ids, mode, strict.size, strict.best_start)))
    return Figure(label, value, tuple(notes), url_of_run(ids, mode, strict.size))


def _finished_notes(average: FinishedAverage, mode: Mode, url: str) -> list[Note]:
    notes = []
    if average.games:
        note = ngettext(
            "Last %(count)s finished: %(result)s",
            "Last %(count)s finished: %(result)s",
            average.games,
        )
        values = {"result": wording.figure(average.mean, mode), "count": average.games}
        notes.append(Note(note % values, url))
    if average.restarts:
        note = ngettext("%(count)s restart", "%(count)s restarts", average.restarts)
        notes.append(Note(note % {"count": average.restarts}))
    return notes


def to_game(game: UUID) -> str:
    return reverse("game", args=[game])


def to_find(find: TimedFind) -> str:
    return reverse("review", args=[find.game], query={"turn": find.turn})


def to_run(mode: Mode, first: UUID, last: UUID) -> str:
    """The games that count, from one to another. A run of one game leads straight to it."""
    if first == last:
        return to_game(first)
    return reverse("history", query={"mode": mode.key, "first": str(first), "last": str(last)})


def to_days(mode: Mode, first: date, last: date) -> str:
    query = {"mode": mode.key, "from": first.isoformat(), "to": last.isoformat()}
    return reverse("history", query=query)
