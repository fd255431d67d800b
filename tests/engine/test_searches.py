import pytest

from games.engine.searches import long_searches


@pytest.mark.parametrize(
    ("times_ms", "places"),
    [
        ([], []),
        ([90_000], []),
        ([0, 0, 0], []),
        ([2000, 5000, 2000], []),
        ([2000, 5001, 2000], [1]),
        ([6000, 2000, 2000, 30_000, 2000], [3, 0]),
    ],
)
def test_a_long_search_is_judged_by_its_own_games_median(times_ms, places):
    assert long_searches(times_ms) == places
