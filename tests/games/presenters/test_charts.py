import re
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from uuid import UUID

import numpy as np
import pytest
from django.template.loader import render_to_string
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.engine import get_mode
from games.presenters import charts
from games.selectors.stats import Ended, Stretch, spans_of
from tests.games.selectors.histories import choices_of

CLASSIC, BLITZ = get_mode("classic"), get_mode("blitz")
GEOMETRY = re.compile(r'\s(?:c?[xy][12]?|width|height|d|points|viewBox)="[^"]*"')


def numbers_in(line):
    return [float(number) for number in re.findall(r"[\d.]+", line)]


def chart_of(values, earlier_best=None, mode=CLASSIC):
    first = datetime(2026, 1, 1, tzinfo=UTC)
    ended = [Ended(UUID(int=i), first + timedelta(days=i)) for i in range(len(values))]
    stretches = [Stretch(a, b, ended[a], ended[b - 1]) for a, b in spans_of(len(values))]
    return charts.results_chart(np.array(values), stretches, earlier_best, mode)


def histogram_of(times):
    return charts.histogram(choices_of([((0, 1, 2), [(0, 1, 2)], ms) for ms in times]))


def test_each_game_is_a_point_with_its_rolling_average_and_the_best_so_far():
    chart = chart_of([60_000, 20_000, 40_000])

    assert [point.readout for point in chart.points] == [
        "1 Jan 2026: 1:00.00. Average 1:00.00, best 1:00.00.",
        "2 Jan 2026: 0:20.00. Average 0:40.00, best 0:20.00.",
        "3 Jan 2026: 0:40.00. Average 0:40.00, best 0:20.00.",
    ]
    assert (chart.first_day, chart.last_day) == ("1 Jan 2026", "3 Jan 2026")
    assert chart.point_legend == "A game"


def test_games_run_left_to_right_and_each_mark_lies_level_with_its_value():
    chart = chart_of([60_000, 20_000, 40_000])
    level = {tick.label: float(tick.at) for tick in chart.ticks}
    xs = [float(point.x) for point in chart.points]

    assert sorted(level, key=level.get) == ["1:00", "0:50", "0:40", "0:30", "0:20"]
    assert xs == sorted(set(xs))
    assert [float(p.y) for p in chart.points] == [level["1:00"], level["0:20"], level["0:40"]]
    rolling, best = numbers_in(chart.rolling_line), numbers_in(chart.best_line)
    assert rolling[::2] == best[2:-1:2] == xs
    assert rolling[1::2] == [level["1:00"], level["0:40"], level["0:40"]]
    assert best[3::2] == [level["1:00"], level["0:20"], level["0:20"]]


def test_the_rolling_average_forgets_the_eleventh_game_back():
    points = chart_of([120_000] + [20_000] * 10).points
    assert [point.rolling for point in points[-2:]] == ["0:30.00", "0:20.00"]


def test_the_best_line_starts_from_the_best_before_the_window():
    points = chart_of([40_000, 10_000], earlier_best=30_000).points
    assert [point.best for point in points] == ["0:30.00", "0:10.00"]


def test_the_best_line_of_blitz_rises():
    points = chart_of([5, 3, 8], mode=BLITZ).points
    assert [point.best for point in points] == ["5 sets", "5 sets", "8 sets"]


def test_a_long_history_is_bucketed_and_keeps_its_true_best():
    chart = chart_of([10_000, 20_000, 60_000] * 83 + [50_000])

    assert (chart.point_legend, chart.rolling_games, len(chart.points)) == (
        "Mean of 3 games",
        30,
        84,
    )
    assert [point.result for point in chart.points] == ["0:30.00"] * 83 + ["0:50.00"]
    assert chart.points[0].best == "0:10.00"
    assert chart.points[1].url == f"/games/?mode=classic&first={UUID(int=3)}&last={UUID(int=5)}"
    assert chart.points[-1].url == f"/games/{UUID(int=249)}/"


@given(st.lists(st.integers(0, 10**9), min_size=2, max_size=250), st.sampled_from([CLASSIC, BLITZ]))
def test_any_results_stay_inside_the_plot_with_a_few_ticks(values, mode):
    chart = chart_of(values, mode=mode)

    assert len(chart.points) <= 100
    assert 2 <= len(chart.ticks) <= 6
    assert all(0 <= float(at) <= 100 for point in chart.points for at in (point.x, point.y))


def test_the_last_bar_of_the_histogram_takes_the_rare_slow_finds():
    bars = histogram_of([999] * 10 + [1000] * 20 + [14_500] * 10 + [600_000]).bars

    shown = [bar for bar in bars if bar.finds]
    assert [bar.readout for bar in shown] == [
        "0 to 1 s: 10 finds",
        "1 to 2 s: 20 finds",
        "14 to 15 s: 10 finds",
        "15 s or more: 1 find",
    ]


def test_bars_stand_side_by_side_on_the_axis_as_tall_as_their_counts():
    chart = histogram_of([500] * 3 + [1500] * 12 + [14_500] * 6)
    level = {int(tick.label): float(tick.at) for tick in chart.ticks}
    per_find = (level[0] - level[max(level)]) / max(level)

    for bar in chart.bars:
        assert float(bar.height) == pytest.approx(bar.finds * per_find, abs=0.1)
        assert float(bar.y) + float(bar.height) == pytest.approx(level[0], abs=0.1)
    for left, right in pairwise(chart.bars):
        assert float(left.x) + float(chart.bar_width) < float(right.x)


@given(st.lists(st.integers(0, 10**8), min_size=1))
def test_every_find_is_in_one_bar(find_times):
    assert sum(bar.finds for bar in histogram_of(find_times).bars) == len(find_times)


def test_the_calendar_has_a_column_a_week_and_ends_today(clock):
    chart = charts.calendar(
        {date(2026, 3, 11): 8, date(2025, 9, 15): 1, date(2025, 9, 14): 99}, CLASSIC
    )

    oldest, today = chart.cells
    first, *_, last = chart.columns
    day_height = int(first.height) / 7
    assert (oldest.readout, oldest.level) == ("15 Sep 2025: 1 game", 1)
    assert (today.readout, today.level) == ("11 Mar 2026: 8 games", 4)
    assert len(chart.columns) == 26
    assert (oldest.x, today.x) == (first.x, last.x)
    assert (int(oldest.y), int(today.y), int(last.height)) == (0, 2 * day_height, 3 * day_height)
    assert [month.label for month in chart.months] == ["Oct", "Nov", "Dec", "Jan", "Feb", "Mar"]


@pytest.mark.parametrize(
    ("template", "build", "in_german"),
    [
        ("results", lambda: chart_of([5, 4, 8], mode=BLITZ), "4,5"),
        ("histogram", lambda: histogram_of([300, 700, 2900]), "0,25"),
        ("calendar", lambda: charts.calendar({date(2026, 3, 11): 2}, CLASSIC), "Mär"),
    ],
)
def test_a_language_changes_a_charts_labels_but_not_its_shape(clock, template, build, in_german):
    def drawn():
        return render_to_string(f"charts/{template}.html", {"chart": build()})

    english = drawn()
    with translation.override("de"):
        german = drawn()

    assert in_german in german
    assert GEOMETRY.findall(german) == GEOMETRY.findall(english) != []
