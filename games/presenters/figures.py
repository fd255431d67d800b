"""A labelled figure, where it leads, and the averages as Stats and a result both show them."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games.engine import Mode
from games.selectors.averages import Averages, FinishedAverage
from games.selectors.stats import TimedFind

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


def present_averages(
    averages: Iterable[Averages], mode: Mode, ids: Mapping[int, UUID] | None = None
) -> list[Figure]:
    """Those that have a value. Given the `ids` of their games, they lead to them."""
    return [figure for pair in averages if (figure := _average(pair, mode, ids))]


def _average(averages: Averages, mode: Mode, ids: Mapping[int, UUID] | None) -> Figure | None:
    strict, finished = averages
    if strict.current is not None:
        label = gettext("Average of %(count)s") % {"count": strict.size}
        notes = (_finished_note(finished, mode, ids), *_restarts(finished)) if finished else ()
        url = url_of_run(ids, mode, strict.size)
        return Figure(label, wording.figure(strict.current, mode), notes, url)
    if not finished:
        return None
    label = gettext("Average of %(count)s finished") % {"count": finished.games}
    url = url_of_run(ids, mode, finished.span)
    return Figure(label, wording.figure(finished.mean, mode), _restarts(finished), url)


def _finished_note(average: FinishedAverage, mode: Mode, ids: Mapping[int, UUID] | None) -> Note:
    note = ngettext(
        "Last %(count)s finished: %(result)s", "Last %(count)s finished: %(result)s", average.games
    )
    values = {"result": wording.figure(average.mean, mode), "count": average.games}
    return Note(note % values, url_of_run(ids, mode, average.span))


def _restarts(average: FinishedAverage) -> tuple[Note, ...]:
    note = ngettext("%(count)s restart", "%(count)s restarts", average.restarts)
    return (Note(note % {"count": average.restarts}),) if average.restarts else ()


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
