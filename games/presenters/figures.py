"""A labelled figure with its notes, and the averages as the stats and a result both show them."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.engine import Mode
from games.selectors.averages import Averages, FinishedAverage

from . import wording


class Figure(NamedTuple):
    label: str
    value: str
    notes: tuple[str, ...] = ()


def present_average(averages: Averages, mode: Mode, *, with_best: bool = False) -> Figure:
    strict, finished = averages
    size = {"count": strict.size}
    value, notes = wording.figure(strict.current, mode), []
    if not strict.has_enough:
        notes.append(ngettext("Needs %(count)s game", "Needs %(count)s games", strict.size) % size)
    elif finished:
        notes += _finished_notes(finished, mode)
        if strict.current is None:
            value = gettext("Void")
    if with_best and strict.best is not None:
        notes.append(gettext("Best %(result)s") % {"result": wording.figure(strict.best, mode)})
    return Figure(gettext("Average of %(count)s") % size, value, tuple(notes))


def _finished_notes(average: FinishedAverage, mode: Mode) -> list[str]:
    notes = []
    if average.games:
        note = ngettext(
            "Last %(count)s finished: %(result)s",
            "Last %(count)s finished: %(result)s",
            average.games,
        )
        notes.append(note % {"result": wording.figure(average.mean, mode), "count": average.games})
    if average.restarts:
        note = ngettext("%(count)s restart", "%(count)s restarts", average.restarts)
        notes.append(note % {"count": average.restarts})
    return notes
