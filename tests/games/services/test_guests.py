from datetime import date
from functools import partial

import pytest

from accounts.models import User
from games.models import Best, Game
from games.services.guests import adopt_guest
from tests.factories import UserFactory
from tests.games.services.support import at_once, hint, pause, resume, settled
from tests.games.training.drilling import begin_drill
from tests.playing import begin, deal_game, find, finish, miss, play


@pytest.fixture
def guest(db, clock):
    return UserFactory(guest=True)


def test_a_guests_results_reach_the_leaderboards_once_adopted(guest, player, clock):
    game = play(guest, clock, "sprint10")
    assert not Best.objects.filter(listed=True).exists()
    adopt_guest(guest, player)
    assert list(player.games.all()) == [game]
    assert list(Best.objects.values_list("player", "listed")) == [(player.pk, True)] * 3
    assert list(User.objects.all()) == [player]


@pytest.mark.parametrize(("guests_find_ms", "best_ms"), [(1000, 10_000), (3000, 20_000)])
def test_the_better_of_the_two_bests_is_kept(guest, player, clock, guests_find_ms, best_ms):
    play(player, clock, "sprint10", 2000)
    play(guest, clock, "sprint10", guests_find_ms)
    adopt_guest(guest, player)
    assert list(player.bests.values_list("score", flat=True)) == [best_ms] * 3


def test_the_guests_running_game_wins_and_carries_on_with_its_clock(guest, player, clock):
    game = begin(guest, "sprint10")
    rival, other_mode = begin(player, "sprint10"), begin(player, "junior")
    clock.advance(seconds=5)
    find(game)
    adopt_guest(guest, player)
    assert set(player.games.running()) == {game, other_mode}
    assert settled(rival).status == Game.Status.ABANDONED
    assert finish(Game.objects.get(pk=game.pk), clock, find_ms=1000).time_ms == 14_000


def test_a_guests_overdue_game_is_settled_and_displaces_nothing(guest, player, clock):
    overdue = begin(guest, "blitz")
    find(overdue)
    clock.advance(minutes=4)
    running = begin(player, "blitz")
    adopt_guest(guest, player)
    assert list(player.games.running()) == [running]
    assert player.bests.get(period="all").game == overdue


def test_the_accounts_overdue_blitz_keeps_its_result(guest, player, clock):
    overdue = begin(player, "blitz")
    find(overdue)
    clock.advance(minutes=4)
    begin(guest, "blitz")
    adopt_guest(guest, player)
    assert list(player.games.ranked()) == [overdue]


@pytest.mark.parametrize("move", [find, miss, hint, pause])
def test_any_move_keeps_the_accounts_game_ahead_of_an_untouched_one(guest, player, move):
    game, untouched = begin(player), begin(guest)
    move(game)
    [clash] = adopt_guest(guest, player)
    assert (clash.kept, clash.ended) == (game, untouched)
    assert player.games.running().get() == game
    assert not player.games.played().exists()


def test_a_pause_that_is_over_is_still_a_move(guest, player, clock):
    game, _ = begin(player), begin(guest)
    pause(game)
    clock.advance(seconds=5)
    resume(game)
    adopt_guest(guest, player)
    assert player.games.running().get() == game


@pytest.mark.parametrize(
    "start",
    [partial(begin_drill, drill="third"), partial(begin, mode="daily", date=date(2026, 3, 1))],
    ids=["drill", "past Daily"],
)
def test_being_practice_from_the_start_is_no_move(guest, player, start):
    game, _ = start(player), start(guest)
    hint(game)
    adopt_guest(guest, player)
    assert player.games.running().get() == game


def test_of_two_games_with_moves_the_one_that_can_be_ranked_goes_on(guest, player):
    find(game := begin(player))
    hint(begin(guest))
    adopt_guest(guest, player)
    assert player.games.running().get() == game


def test_a_game_that_is_face_down_gives_way_to_one_whose_clock_runs(guest, player):
    game = begin(player)
    deal_game(guest)
    adopt_guest(guest, player)
    assert player.games.running().get() == game


def test_a_guests_preferences_never_change_the_accounts(player):
    before = User.objects.values().get()
    adopt_guest(UserFactory(guest=True, theme="dark", colours="colour-blind"), player)
    assert User.objects.values().get() == before


def test_a_guest_keeps_their_games_if_the_account_has_just_been_deleted(guest, player):
    game = begin(guest)
    User.objects.filter(pk=player.pk).delete()
    adopt_guest(guest, player)
    assert User.objects.get().games.get() == game


@pytest.mark.django_db(transaction=True)
def test_signing_in_twice_at_once_adopts_once(guest, player, clock):
    result = play(guest, clock, "sprint10")
    find(begin(player))
    find(game := begin(guest))
    calls = [partial(adopt_guest, User.objects.get(pk=guest.pk), player) for _ in range(4)]
    assert sorted(map(len, at_once(calls))) == [0, 0, 0, 1]
    assert player.games.running().get() == game
    assert [best.game for best in player.bests.all()] == [result] * 3
