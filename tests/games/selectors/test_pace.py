import pytest

from games.selectors.results import best_pace, pace_of
from tests import playing

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("mode", ["sprint10", "blitz"])
def test_a_penalty_counts_from_the_next_find_on(player, clock, mode):
    game = playing.begin(player, mode)
    for move in (playing.find, playing.miss, playing.miss, playing.find, playing.miss):
        clock.advance(ms=1000)
        move(game)
    assert pace_of(game) == [1000, 10_000]


def test_the_best_pace_is_that_of_the_best_game_in_the_mode(player, clock):
    assert best_pace(player.pk, "sprint10") == []
    best = playing.play(player, clock, "sprint10", find_ms=2000)
    playing.play(player, clock, "sprint10", find_ms=3000)
    assert best_pace(player.pk, "sprint10") == list(range(2000, best.time_ms + 1, 2000))
    assert best_pace(player.pk, "classic") == []
