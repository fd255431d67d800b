import pytest

from accounts.models import User
from games.models import Best, Game
from games.services.guests import adopt_guest
from tests.factories import UserFactory
from tests.games.services.support import settled
from tests.playing import begin, find, finish, play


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


def test_the_guests_preferences_fill_in_only_what_the_account_left_alone(db):
    guest = UserFactory(guest=True, theme="dark", sound=True, card_keys=False)
    member = UserFactory(theme="light", hide_clock=True)
    adopt_guest(guest, member)
    stored = User.objects.values_list("theme", "sound", "card_keys", "hide_clock").get()
    assert stored == ("light", True, False, True)


def test_a_guests_colours_do_not_alter_the_accounts_own_palette(db):
    guest = UserFactory(guest=True, colours="custom", colour_1="#111111", colour_2="#0000ff")
    member = UserFactory(colours="custom", colour_1="#0000ff")
    palette = member.palette
    adopt_guest(guest, member)
    assert User.objects.get().palette == palette


def test_an_account_without_a_palette_takes_the_guests(player):
    guest = UserFactory(guest=True, colours="custom", colour_1="#111111", colour_2="#0000ff")
    adopt_guest(guest, player)
    assert User.objects.get().palette == guest.palette
