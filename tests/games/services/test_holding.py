import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Game
from games.selectors.stats import personal_stats
from games.services.claims import submit_claim
from tests.games.services.support import hint, settled
from tests.playing import begin, board_of, find, finish, miss, play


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


def test_a_game_is_held_if_the_servers_clock_goes_back(signed_in, player, clock):
    game = begin(player, "sprint10")
    for _ in range(2):
        clock.advance(seconds=5)
        find(game)
    clock.advance(hours=-1)
    find(game)
    finish(game, clock, find_ms=5000)
    assert (game.held, game.time_ms, game.bests.exists()) == (True, 45_000, False)
    assert "clock was changed" in signed_in.get(game.get_absolute_url()).text
    call_command("verify_games")


def test_a_blitz_ends_on_time_after_the_servers_clock_goes_back(player, clock):
    game = begin(player, "blitz")
    clock.advance(minutes=1)
    find(game)
    clock.advance(hours=-1)
    find(game)
    clock.advance(ms=119_999)
    assert settled(game).is_running
    clock.advance(ms=1)
    assert (settled(game).is_finished, game.held) == (True, True)
    call_command("verify_games")


def test_machines_whose_clocks_differ_a_little_hold_nothing(player, clock):
    game = begin(player, "sprint10")
    clock.advance(ms=-900)
    find(game)
    assert finish(game, clock).is_ranked


def test_a_claim_that_waited_behind_a_later_one_holds_nothing(player, clock):
    game = begin(player, "sprint10")
    arrived_at = timezone.now()
    clock.advance(seconds=4)
    miss(game)
    submit_claim(player, game.uuid, board_of(game).sets[0], "waited", arrived_at)
    assert finish(game, clock).is_ranked


@pytest.mark.parametrize("misses", [0, 1])
def test_a_blitz_with_no_find_is_no_best_and_no_rank(signed_in, player, clock, misses):
    game = begin(player, "blitz")
    for _ in range(misses):
        miss(game)
    clock.advance(minutes=3)
    page = signed_in.get(game.get_absolute_url()).text
    assert 'data-finds="0"' in page
    assert "is not ranked" in page
    assert "personal best" not in page
    assert not player.bests.exists()
    stats = personal_stats(player, game.rules, last=None)
    assert (stats.best, stats.unfinished) == (None, misses)
    call_command("verify_games")
