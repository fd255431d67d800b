"""The stats page: one player's figures and charts in one mode."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts.models import User
from games.engine import Mode
from games.selectors.stats import MOST_GAMES_FOR_FINDS, Activity, Stats, activity, personal_stats

from . import charts, wording
from .figures import Figure, Note, to_find, to_game, url_of_run
from .standing import RecordRow, Standing, present_records, present_standing

RECORDS_ON_SHOW = 5
_NO_GAMES_YET = gettext_lazy("Finish a game of %(mode)s to see your best and your progress.")


class Window(NamedTuple):
    """A choice of how many games to count."""

    value: str
    label: str
    is_current: bool


@dataclass(frozen=True)
class StatsPage:
    """The defaults make the page of someone who has no games."""

    advice: str
    """What to do next, shown for as long as there is no average to lead with."""

    held: int = 0
    standing: Standing | None = None
    windows: tuple[Window, ...] = ()
    """There are none until a game counts."""

    figures: tuple[Figure, ...] = ()
    trend: charts.ResultsChart | None = None
    histogram: charts.Histogram | None = None
    games_for_finds: int | None = None
    """How many games the find times rest on, if older ones are left out."""

    records: tuple[RecordRow, ...] = ()
    older_records: tuple[RecordRow, ...] = ()
    calendar: charts.Calendar | None = None


def present_stats(
    player: User | None, mode: Mode, last: int | None, between: tuple[date, date] | None
) -> StatsPage:
    """The page for the games `between` two days, or the `last` that count, or all of them."""
    if player is None:
        return StatsPage(advice=_naming(mode, str(_NO_GAMES_YET)))
    stats, played = personal_stats(player, mode, last, between), activity(player, mode)
    records = present_records(stats.records, mode)
    has_range = between or stats.records or stats.unfinished
    return StatsPage(
        advice=_naming(mode, _advice(stats, played, mode)),
        held=played.held,
        standing=present_standing(stats, played, mode),
        windows=_windows(last, by_dates=bool(between)) if has_range else (),
        figures=_figures(stats, mode) if stats.games else (),
        trend=_trend(stats, mode),
        histogram=charts.histogram(stats.timed_finds) if stats.timed_finds else None,
        games_for_finds=MOST_GAMES_FOR_FINDS if stats.finds_are_capped else None,
        records=records[:RECORDS_ON_SHOW],
        older_records=records[RECORDS_ON_SHOW:],
        calendar=charts.calendar(played.games_by_day, mode) if played.games_by_day else None,
    )


def _trend(stats: Stats, mode: Mode) -> charts.ResultsChart | None:
    if len(stats.results) < 2:
        return None
    earlier = stats.earlier_best
    earlier_best = mode.measure(earlier.finds, earlier.time_ms) if earlier else None
    return charts.results_chart(stats.results, stats.stretches, earlier_best, mode)


def _naming(mode: Mode, sentence: str) -> str:
    return sentence % {"mode": wording.mode_name(mode)}


def _advice(stats: Stats, played: Activity, mode: Mode) -> str:
    if stats.records:
        return gettext("Finish five games of %(mode)s to get your first average.")
    if played.held:
        return gettext("Your held games are kept. Meanwhile, play another.")
    if stats.unfinished and mode.time_limit_ms:
        return gettext("To finish a game of %(mode)s, find a set and play until time runs out.")
    if stats.unfinished:
        return gettext("None of these games was finished. Play one to the end to set a result.")
    if played.games_by_day or stats.turned_practice:
        return gettext(
            "Practice games do not count here. "
            "Finish a game of %(mode)s with the clock, and with no hint or pause, to set a result."
        )
    return str(_NO_GAMES_YET)


def _windows(last: int | None, *, by_dates: bool) -> tuple[Window, ...]:
    labels = {games: gettext("Last %(count)s") % {"count": games} for games in (10, 100)}
    return tuple(
        Window(str(games or "all"), label, games == last and not by_dates)
        for games, label in (*labels.items(), (None, gettext("All games")))
    )


def _figures(stats: Stats, mode: Mode) -> tuple[Figure, ...]:
    """Those that have a value."""
    games = url_of_run(stats.ids, mode, stats.games, stats.since)
    figures = []
    if stats.best_game:
        best = wording.figure(stats.best, mode)
        figures.append(Figure(gettext("Best"), best, url=to_game(stats.best_game)))
    if len(stats.results) > 1:
        figures.append(Figure(gettext("Mean"), wording.figure(stats.mean, mode), url=games))
        figures.append(Figure(gettext("Median"), wording.figure(stats.median, mode), url=games))
    for average in stats.best_averages:
        if average.best is not None:
            label = gettext("Best average of %(count)s") % {"count": average.size}
            url = url_of_run(stats.ids, mode, average.size, stats.since + average.best_start)
            figures.append(Figure(label, wording.figure(average.best, mode), url=url))
    figures.append(_games_finished(stats, games))
    if stats.find_ms is not None:
        find_time = wording.seconds(stats.find_ms)
        figures.append(Figure(gettext("Time per find"), find_time, _fastest(stats), games))
    if stats.accuracy is not None:
        accuracy = gettext("%(percent)s%%") % {"percent": floatformat(stats.accuracy)}
        figures.append(Figure(gettext("Accuracy"), accuracy, url=games))
        figures.append(Figure(gettext("Time played"), wording.clock(stats.played_ms), url=games))
    return tuple(figures)


def _fastest(stats: Stats) -> tuple[Note, ...]:
    if not (find := stats.fastest):
        return ()
    # Translators: The player's quickest find, such as "Fastest 0.8 s".
    text = gettext("Fastest %(time)s") % {"time": wording.seconds(find.find_ms)}
    return (Note(text, to_find(find)),)


def _games_finished(stats: Stats, url: str) -> Figure:
    left, aided = stats.unfinished, stats.turned_practice
    # English needs no plural for these counts, but other languages do.
    counts = (
        (left, ngettext("%(count)s not finished", "%(count)s not finished", left)),
        (aided, ngettext("%(count)s turned practice", "%(count)s turned practice", aided)),
    )
    notes = tuple(Note(text % {"count": count}) for count, text in counts if count)
    return Figure(gettext("Games finished"), number_format(len(stats.results)), notes, url)
