import pytest

from games.models import Game
from tests.games.services.support import hint, settled
from tests.playing import begin, find, finish, miss, play


@pytest.mark.parametrize(
    ("mode", "find_ms", "held"),
    [
        ("classic", 699, True),
        ("classic", 700, False),
        ("junior", 349, True),
        ("junior", 350, False),
    ],
)
def test_a_game_is_held_when_its_mean_find_is_under_the_threshold(
    player, clock, mode, find_ms, held
):
    game = play(player, clock, mode, find_ms)
    assert game.is_finished
    assert Game.objects.awaiting_review().exists() is held
    assert Game.objects.ranked().exists() is game.bests.exists() is (not held)


def test_a_threshold_of_zero_holds_nothing(player, clock, settings):
    settings.TERCET_MIN_FIND_MS = 0
    assert play(player, clock, "sprint10", find_ms=0).is_ranked


def test_one_instant_find_does_not_hold_a_game(player, clock):
    game = begin(player, "sprint10")
    find(game)
    assert finish(game, clock, find_ms=1000).is_ranked


def test_penalties_do_not_hide_an_implausible_pace(player, clock):
    game = begin(player, "sprint10")
    for _ in range(3):
        miss(game)
    assert finish(game, clock, find_ms=100).held


@pytest.mark.parametrize(("finds", "held"), [(4, False), (5, True)])
def test_a_game_of_under_five_finds_is_never_held(player, clock, finds, held):
    game = begin(player, "blitz")
    for _ in range(finds):
        find(game)
    clock.advance(minutes=3)
    assert (settled(game).is_finished, game.held) == (True, held)


def test_a_practice_game_is_not_sent_for_review(player, clock):
    game = begin(player, "sprint10")
    hint(game)
    assert not finish(game, clock, find_ms=10).held
