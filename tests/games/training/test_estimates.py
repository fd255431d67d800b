import pytest

from games.presenters.charts import seconds_between, whole_seconds


@pytest.mark.parametrize(
    ("ms", "text"),
    [(59_400, "59 s"), (59_600, "1:00"), (125_000, "2:05"), (-125_000, "\N{MINUS SIGN}2:05")],
)
def test_an_estimate_has_minutes_from_a_minute_on(ms, text):
    assert whole_seconds(ms).split() == text.split()


def test_so_has_a_range():
    assert seconds_between(4_000, 9_000) == "4 to 9 s"
    assert seconds_between(40_000, 90_000).split() == ["40", "s", "to", "1:30"]
