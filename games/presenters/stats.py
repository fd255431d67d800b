"""The stats page: one player's figures and charts in one mode."""

from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine import Mode
from games.selectors.stats import MOST_GAMES_FOR_FINDS, Activity, Stats, activity, personal_stats

from . import charts, wording
from .claim_words import words_for
from .figures import Figure, Note, present_average, to_days, to_find, to_game, url_of_run
from .set_kinds import SetKindsPanel, present_set_kinds


class Window(NamedTuple):
    """A choice of how many games to count."""

    value: str
    label: str
    is_current: bool


@dataclass(frozen=True)
class StatsPage:
    """The defaults make the page of someone who has no games."""

    advice: str
    """What to do next, shown for as long as there is no trend to draw."""

    held: int = 0
    windows: tuple[Window, ...] = ()
    figures: tuple[Figure, ...] = ()
    trend: charts.ResultsChart | None = None
    set_kinds: SetKindsPanel | None = None
    histogram: charts.Histogram | None = None
    calendar: charts.Calendar | None = None
    games_for_finds: int | None = None
    """How many games the find times and kinds of set rest on, if older ones are left out."""


def present_stats(player: User | None, mode: Mode, last: int | None) -> StatsPage:
    """The page for the `last` games that count, or for all of them."""
    if player is None:
        return StatsPage(advice=_naming(mode, str(words_for(mode).no_games_yet)))
    stats, played = personal_stats(player, mode, last), activity(player, mode)
    has_figures = len(stats.results) or stats.unfinished or stats.earlier_best is not None
    # Such a streak is worth showing even if every game in it was practice.
    streak_alone = (_streak(played, mode),) if played.has_own_streak and played.streak else ()
    return StatsPage(
        advice=_naming(mode, _advice(stats, played, mode)),
        held=played.held,
        windows=_windows(last),
        figures=_figures(stats, played, mode) if has_figures else streak_alone,
        trend=_trend(stats, mode),
        set_kinds=present_set_kinds(stats.set_kinds, mode) if stats.choices else None,
        histogram=charts.histogram(stats.choices) if stats.choices else None,
        calendar=charts.calendar(played.games_by_day, mode) if played.games_by_day else None,
        games_for_finds=MOST_GAMES_FOR_FINDS if stats.finds_are_capped else None,
    )


def _trend(stats: Stats, mode: Mode) -> charts.ResultsChart | None:
    if len(stats.results) < 2:
        return None
    return charts.results_chart(stats.results, stats.stretches, stats.earlier_best, mode)


def _naming(mode: Mode, sentence: str) -> str:
    return sentence % {"mode": wording.mode_name(mode)}


def _advice(stats: Stats, played: Activity, mode: Mode) -> str:
    if len(stats.results):
        return gettext("Finish another %(mode)s game to start a chart of your progress.")
    if played.held:
        return gettext("Your held games are kept. Meanwhile, play another.")
    if stats.unfinished and mode.time_limit_ms:
        return gettext("To finish a game of %(mode)s, find a set and play until time runs out.")
    if stats.unfinished:
        return gettext("None of these games was finished. Play one to the end to set a result.")
    if played.games_by_day or stats.turned_practice:
        return gettext(
            "Practice games do not count here. "
            "Finish a game of %(mode)s with no hint or pause to set a result."
        )
    return str(words_for(mode).no_games_yet)


def _windows(last: int | None) -> tuple[Window, ...]:
    latest = (
        Window(str(games), gettext("Last %(count)s") % {"count": games}, games == last)
        for games in (10, 100)
    )
    return *latest, Window("all", gettext("All games"), last is None)


def _figures(stats: Stats, played: Activity, mode: Mode) -> tuple[Figure, ...]:
    games = url_of_run(stats.ids, mode, stats.games)
    results = games if len(stats.results) else ""
    return (
        _best(stats, mode),
        Figure(gettext("Mean"), wording.figure(stats.mean, mode), url=results),
        Figure(gettext("Median"), wording.figure(stats.median, mode), url=results),
        *(present_average(average, mode, stats.ids) for average in stats.averages),
        _games_finished(stats, games),
        Figure(gettext("Accuracy"), _percent(stats.accuracy), url=games),
        Figure(gettext("Time per find"), wording.seconds(stats.find_ms), _fastest(stats), games),
        Figure(gettext("Time played"), wording.clock(stats.played_ms), url=games),
        _streak(played, mode),
    )


def _fastest(stats: Stats) -> tuple[Note, ...]:
    if not (find := stats.fastest):
        return ()
    # Translators: The player's quickest find, such as "Fastest 0.8 s".
    text = gettext("Fastest %(time)s") % {"time": wording.seconds(find.find_ms)}
    return (Note(text, to_find(find)),)


def _streak(played: Activity, mode: Mode) -> Figure:
    url = ""
    if played.streak:
        url = to_days(mode, played.streak_days[-1], played.streak_days[0])
    return Figure(gettext("Day streak"), number_format(played.streak), url=url)


def _best(stats: Stats, mode: Mode) -> Figure:
    notes: tuple[Note, ...] = ()
    if stats.earlier_best_game and stats.best_ever != stats.best:
        text = gettext("All time %(result)s") % {"result": wording.figure(stats.best_ever, mode)}
        notes = (Note(text, to_game(stats.earlier_best_game)),)
    url = to_game(stats.best_game) if stats.best_game else ""
    return Figure(gettext("Best"), wording.figure(stats.best, mode), notes, url)


def _games_finished(stats: Stats, url: str) -> Figure:
    left, aided = stats.unfinished, stats.turned_practice
    # English needs no plural for these counts, but other languages do.
    counts = [ngettext("%(count)s not finished", "%(count)s not finished", left) % {"count": left}]
    if aided:
        practice = ngettext("%(count)s turned practice", "%(count)s turned practice", aided)
        counts.append(practice % {"count": aided})
    finished = number_format(len(stats.results))
    return Figure(gettext("Games finished"), finished, (Note(", ".join(counts)),), url)


def _percent(value: float | None) -> str:
    if value is None:
        return wording.NOTHING
    return gettext("%(percent)s%%") % {"percent": floatformat(value)}
