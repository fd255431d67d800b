"""Where the marks of the stats charts go. Templates draw them.

Positions are percentages of the plot, so a chart fills any width while its text keeps its size.
They are strings, because a template would write a float with the decimal comma of a language.
"""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from games import days
from games.engine import Mode
from games.selectors.stats import Ended, Stretch, TimedFinds
from games.selectors.summaries import Ints

from . import dates, figures, wording

FEW_POINTS = 20
ROLLING_GAMES = 10
CALENDAR_WEEKS = 26
_BARS = 16
TIME_STEPS_MS = tuple(1000 * s for s in (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600))
COUNT_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


class Tick(NamedTuple):
    at: str
    label: str


class Scale(NamedTuple):
    """An axis whose ends and ticks are round numbers."""

    low: int
    high: int
    step: int

    @classmethod
    def around(cls, low: float, high: float, steps: tuple[int, ...]) -> "Scale":
        step = _round_step((high - low) / 4, steps)
        bottom = floor(low / step) * step
        return cls(bottom, max(ceil(high / step) * step, bottom + step), step)

    def y(self, value: float) -> str:
        return f"{100 * (self.high - value) / (self.high - self.low):.1f}"

    def x(self, value: float) -> str:
        return f"{100 * (value - self.low) / (self.high - self.low):.1f}"

    @property
    def values(self) -> range:
        return range(self.low, self.high + 1, self.step)


def _round_step(least: float, steps: tuple[int, ...]) -> int:
    return next((step for step in steps if step >= least), ceil(least / steps[-1]) * steps[-1])


class Point(NamedTuple):
    x: str
    y: str
    when: str
    result: str
    rolling: str
    best: str
    url: str

    @property
    def readout(self) -> str:
        sentence = gettext("%(when)s: %(result)s. Average %(rolling)s, best %(best)s.")
        return sentence % self._asdict()


@dataclass(frozen=True)
class ResultsChart:
    games_per_point: int
    rolling_games: int
    ticks: list[Tick]
    first_day: str
    rolling_line: str
    best_line: str
    points: list[Point]

    @property
    def last_day(self) -> str:
        return self.points[-1].when

    @property
    def radius(self) -> int:
        return 5 if len(self.points) <= FEW_POINTS else 3

    @property
    def point_legend(self) -> str:
        count = self.games_per_point
        if count == 1:
            return gettext("A game")
        legend = ngettext("Mean of %(count)s game", "Mean of %(count)s games", count)
        return legend % {"count": count}


def results_chart(
    results: Ints, stretches: list[Stretch], earlier_best: int | None, mode: Mode
) -> ResultsChart:
    """Games in order, a dot for each, or for the mean of each stretch of a long history."""
    better = np.maximum if mode.ranks_by_finds else np.minimum
    bests = better.accumulate(results if earlier_best is None else better(results, earlier_best))

    size, ends = stretches[0].end, [stretch.end for stretch in stretches]
    dots = [float(results[stretch.start : stretch.end].mean()) for stretch in stretches]
    span = ROLLING_GAMES * size
    rolling = [float(results[max(0, end - span) : end].mean()) for end in ends]
    records = [int(bests[end - 1]) for end in ends]

    steps = COUNT_STEPS if mode.ranks_by_finds else TIME_STEPS_MS
    scale = Scale.around(min(dots + records), max(dots + records), steps)
    xs = [f"{100 * (index + 0.5) / len(ends):.1f}" for index in range(len(ends))]
    label = number_format if mode.ranks_by_finds else wording.clock
    best_steps = "".join(f"H{x}V{scale.y(y)}" for x, y in zip(xs, records, strict=True))
    return ResultsChart(
        games_per_point=size,
        rolling_games=span,
        ticks=[Tick(scale.y(value), label(value)) for value in scale.values],
        first_day=_day_of(stretches[0].first),
        rolling_line=" ".join(f"{x},{scale.y(y)}" for x, y in zip(xs, rolling, strict=True)),
        best_line=f"M0 {scale.y(records[0])}{best_steps}H100",
        points=[
            Point(
                x=x,
                y=scale.y(dot),
                when=_day_of(stretch.last),
                result=wording.figure(dot, mode),
                rolling=wording.figure(mean, mode),
                best=wording.figure(record, mode),
                url=figures.to_run(mode, stretch.first.game, stretch.last.game),
            )
            for x, stretch, dot, mean, record in zip(
                xs, stretches, dots, rolling, records, strict=True
            )
        ],
    )


def _day_of(ended: Ended) -> str:
    return dates.day(days.day_of(ended.at))


class Reading(NamedTuple):
    """An estimated time, with the range that it probably lies in."""

    when: str
    ms: float
    low_ms: float
    high_ms: float


class BandPoint(NamedTuple):
    x: str
    y: str
    low_y: str
    high_y: str
    when: str
    time: str
    span: str
    is_before: bool

    @property
    def readout(self) -> str:
        return gettext("%(when)s: about %(time)s (%(span)s).") % self._asdict()


@dataclass(frozen=True)
class BandChart:
    ticks: list[Tick]
    zero_y: str
    mark_x: str
    points: list[BandPoint]

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def band(self) -> str:
        above = [f"{point.x},{point.high_y}" for point in self.points]
        return " ".join(above + [f"{point.x},{point.low_y}" for point in reversed(self.points)])


def whole_seconds(ms: float) -> str:
    """Rounded, as suits an estimate, which may be negative."""
    if _is_minutes(ms):
        return ("\N{MINUS SIGN}" if ms < 0 else "") + wording.clock(round(abs(ms), -3))
    time = gettext("%(seconds)s s") % {"seconds": _signed_seconds(ms)}
    return time.replace(" ", "\N{NO-BREAK SPACE}")


def seconds_between(low_ms: float, high_ms: float) -> str:
    if _is_minutes(low_ms) or _is_minutes(high_ms):
        ends = {"low": whole_seconds(low_ms), "high": whole_seconds(high_ms)}
        return gettext("%(low)s to %(high)s") % ends
    ends = {"low": _signed_seconds(low_ms), "high": _signed_seconds(high_ms)}
    return gettext("%(low)s to %(high)s s") % ends


def _is_minutes(ms: float) -> bool:
    return round(abs(ms) / 1000) >= 60


def _signed_seconds(ms: float) -> str:
    return number_format(round(ms / 1000)).replace("-", "\N{MINUS SIGN}")


def band_chart(before: list[Reading], after: list[Reading]) -> BandChart:
    """Readings in order, evenly spaced, with a mark between those before and those after."""
    readings = before + after
    low, high = min(one.low_ms for one in readings), max(one.high_ms for one in readings)
    scale = Scale.around(min(low, 0), max(high, 0), TIME_STEPS_MS)
    places = len(readings)
    return BandChart(
        ticks=[Tick(scale.y(value), whole_seconds(value)) for value in scale.values],
        zero_y=scale.y(0),
        mark_x=f"{100 * len(before) / places:.1f}",
        points=[
            BandPoint(
                x=f"{100 * (index + 0.5) / places:.1f}",
                y=scale.y(one.ms),
                low_y=scale.y(one.low_ms),
                high_y=scale.y(one.high_ms),
                when=one.when,
                time=whole_seconds(one.ms),
                span=seconds_between(one.low_ms, one.high_ms),
                is_before=index < len(before),
            )
            for index, one in enumerate(readings)
        ],
    )


def sparkline(values: list[int]) -> str:
    """The points of a small line through two or more values, in a box of 100 by 100."""
    low, high = 0.95 * min(values), 1.05 * max(values) + 1
    return " ".join(
        f"{100 * index / (len(values) - 1):.1f},{100 * (high - value) / (high - low):.1f}"
        for index, value in enumerate(values)
    )


class Bar(NamedTuple):
    x: str
    y: str
    height: str
    label: str
    finds: int
    url: str
    """Its latest find, if it has any."""

    @property
    def readout(self) -> str:
        sentence = ngettext("%(time)s: %(count)s find", "%(time)s: %(count)s finds", self.finds)
        return sentence % {"time": self.label, "count": self.finds}


@dataclass(frozen=True)
class Histogram:
    ticks: list[Tick]
    edges: list[Tick]
    bar_width: str
    bars: list[Bar]


def histogram(oldest_first: TimedFinds) -> Histogram:
    """The last bar takes all the slow finds, so that one long stare does not flatten the rest."""
    find_times = oldest_first.finds.ms
    usual_most = int(np.sort(find_times)[len(find_times) * 95 // 100])
    width = _round_step(usual_most / (_BARS - 1), (100, 250, 500, *TIME_STEPS_MS))
    places = np.minimum(find_times // width, _BARS - 1)
    counts = np.bincount(places, minlength=_BARS).tolist()
    latest = {place: row for row, place in enumerate(places.tolist())}
    scale = Scale.around(0, max(counts), COUNT_STEPS)
    edges = [number_format(f"{index * width / 1000:g}") for index in range(_BARS)]
    labels = [
        *(gettext("%(low)s to %(high)s s") % {"low": a, "high": b} for a, b in pairwise(edges)),
        gettext("%(seconds)s s or more") % {"seconds": edges[-1]},
    ]
    return Histogram(
        ticks=[Tick(scale.y(value), number_format(value)) for value in scale.values],
        edges=[
            Tick(f"{100 * index / _BARS:g}", gettext("%(seconds)s s") % {"seconds": edges[index]})
            for index in range(0, _BARS, 4)
        ],
        bar_width=f"{88 / _BARS:g}",
        bars=[
            Bar(
                x=f"{100 * index / _BARS:g}",
                y=scale.y(counts[index]),
                height=f"{100 * counts[index] / scale.high:.1f}",
                label=label,
                finds=counts[index],
                url=figures.to_find(oldest_first[latest[index]]) if counts[index] else "",
            )
            for index, label in enumerate(labels)
        ],
    )


class Cell(NamedTuple):
    x: str
    y: str
    day: str
    games: int
    level: int
    url: str

    @property
    def readout(self) -> str:
        sentence = ngettext("%(day)s: %(count)s game", "%(day)s: %(count)s games", self.games)
        return sentence % {"day": self.day, "count": self.games}


class Column(NamedTuple):
    x: str
    height: str


@dataclass(frozen=True)
class Calendar:
    """Its cells and columns are placed on a grid of ten units a day, not in percentages."""

    weeks: int
    columns: list[Column]
    months: list[Tick]
    cells: list[Cell]


def calendar(games_by_day: dict[date, int], mode: Mode) -> Calendar:
    """A column for each week, Monday at the top. Only days with games get a cell of their own."""
    today = days.today()
    first = days.monday_of(today) - 7 * (CALENDAR_WEEKS - 1) * days.DAY
    shown = {day: games for day, games in sorted(games_by_day.items()) if first <= day <= today}
    most = max(shown.values(), default=1)
    mondays = [first + 7 * week * days.DAY for week in range(CALENDAR_WEEKS)]
    return Calendar(
        weeks=CALENDAR_WEEKS,
        columns=[
            Column(str(10 * week), str(10 * min(7, (today - monday).days + 1)))
            for week, monday in enumerate(mondays)
        ],
        months=[
            Tick(f"{100 * week / CALENDAR_WEEKS:.1f}", dates.short_month(monday))
            for week, monday in enumerate(mondays[:-1])
            if monday.day <= 7
        ],
        cells=[
            Cell(
                x=str((day - first).days // 7 * 10),
                y=str(day.weekday() * 10),
                day=dates.day(day),
                games=games,
                level=ceil(4 * games / most),
                url=figures.to_days(mode, day, day),
            )
            for day, games in shown.items()
        ],
    )
