from datetime import UTC, date, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from games.engine import get_mode
from games.presenters import charts
from games.selectors.stats import Result

CLASSIC, BLITZ = get_mode("classic"), get_mode("blitz")


def chart_of(values, earlier_best=None, mode=CLASSIC):
    first = datetime(2026, 1, 1, tzinfo=UTC)
    results = [Result(first + timedelta(days=i), value) for i, value in enumerate(values)]
    return charts.results_chart(results, earlier_best, mode)


def test_each_game_is_a_point_with_its_rolling_average_and_the_best_so_far():
    chart = chart_of([60_000, 20_000, 40_000])

    assert chart["points"] == [
        ("16.7", "0.0", "1 Jan 2026", "1:00.00", "1:00.00", "1:00.00"),
        ("50.0", "100.0", "2 Jan 2026", "0:20.00", "0:40.00", "0:20.00"),
        ("83.3", "50.0", "3 Jan 2026", "0:40.00", "0:40.00", "0:20.00"),
    ]
    assert [tick.label for tick in chart["ticks"]] == ["0:20", "0:30", "0:40", "0:50", "1:00"]
    assert chart["rolling"] == "16.7,0.0 50.0,50.0 83.3,50.0"


def test_the_rolling_average_forgets_the_eleventh_game_back():
    points = chart_of([120_000] + [20_000] * 10)["points"]
    assert [point.rolling for point in points[-2:]] == ["0:30.00", "0:20.00"]


def test_the_best_line_starts_from_the_best_before_the_window():
    points = chart_of([40_000, 10_000], earlier_best=30_000)["points"]
    assert [point.best for point in points] == ["0:30.00", "0:10.00"]


def test_the_best_line_of_blitz_rises():
    points = chart_of([5, 3, 8], mode=BLITZ)["points"]
    assert [point.best for point in points] == ["5 sets", "5 sets", "8 sets"]


def test_a_long_history_is_bucketed_and_keeps_its_true_best():
    chart = chart_of([10_000, 20_000, 60_000] * 83 + [50_000])

    assert (chart["bucket"], chart["span"], len(chart["points"])) == (3, 30, 84)
    assert [point.result for point in chart["points"]] == ["0:30.00"] * 83 + ["0:50.00"]
    assert chart["points"][0].best == "0:10.00"


@given(st.lists(st.integers(0, 10**9), min_size=2, max_size=250), st.sampled_from([CLASSIC, BLITZ]))
def test_any_results_stay_inside_the_plot_with_a_few_ticks(values, mode):
    chart = chart_of(values, mode=mode)

    assert len(chart["points"]) <= 100
    assert 2 <= len(chart["ticks"]) <= 6
    assert all(0 <= float(at) <= 100 for point in chart["points"] for at in (point.x, point.y))


def test_the_last_bar_of_the_histogram_takes_the_rare_slow_finds():
    bars = charts.histogram([999] * 10 + [1000] * 20 + [14_500] * 10 + [600_000])["bars"]

    assert {bar.label: (bar.finds, bar.height) for bar in bars if bar.finds} == {
        "0 to 1 s": (10, "50.0"),
        "1 to 2 s": (20, "100.0"),
        "14 to 15 s": (10, "50.0"),
        "15 s or more": (1, "5.0"),
    }


@given(st.lists(st.integers(0, 10**8), min_size=1))
def test_every_find_is_in_one_bar(find_times):
    assert sum(bar.finds for bar in charts.histogram(find_times)["bars"]) == len(find_times)


def test_the_calendar_has_a_column_a_week_and_ends_today(clock):
    chart = charts.calendar({date(2026, 3, 11): 8, date(2025, 9, 15): 1, date(2025, 9, 14): 99})

    assert chart["cells"] == [
        ("0", "0", "Mon 15 Sep 2025", 1, 1),
        ("250", "20", "Wed 11 Mar 2026", 8, 4),
    ]
    assert chart["columns"][-2:] == [("240", 70), ("250", 30)]
    assert [month.label for month in chart["months"]] == ["Oct", "Nov", "Dec", "Jan", "Feb", "Mar"]
