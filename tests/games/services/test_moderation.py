import pytest
from django.contrib.admin.models import LogEntry

from accounts import services
from accounts.models import User
from games.models import Game
from games.services import moderation
from games.services.verification import check_bests
from tests.factories import UserFactory
from tests.games.services.support import at_once
from tests.playing import begin, find, play


@pytest.fixture
def boss(db):
    return UserFactory(admin=True)


def rule(service, game, admin):
    return service(Game.objects.filter(pk=game.pk), admin, "Because")


def best_games(player):
    return {best.game for best in player.bests.all()}


def test_a_held_game_becomes_the_best_once_it_is_approved(player, boss, clock):
    honest, held = (play(player, clock, "sprint10", ms) for ms in (2000, 100))
    assert best_games(player) == {honest}
    assert rule(moderation.approve, held, boss) == 1
    assert best_games(player) == {held}


def test_the_next_best_stands_in_while_a_game_is_void(player, boss, clock):
    slower, faster = (play(player, clock, "sprint10", ms) for ms in (2000, 1000))
    rule(moderation.void, faster, boss)
    assert best_games(player) == {slower}
    rule(moderation.restore, faster, boss)
    assert best_games(player) == {faster}
    log = LogEntry.objects.order_by("pk").values_list("user", "object_id", "change_message")
    assert list(log) == [
        (boss.pk, str(faster.pk), "Voided: Because"),
        (boss.pk, str(faster.pk), "Restored: Because"),
    ]


def test_a_held_game_that_is_voided_and_restored_awaits_review_again(player, boss, clock):
    game = play(player, clock, "daily", 100)
    rule(moderation.void, game, boss)
    assert rule(moderation.approve, game, boss) == 0
    rule(moderation.restore, game, boss)
    assert list(Game.objects.awaiting_review()) == [game]
    assert best_games(player) == set()


def test_a_ruling_that_does_not_apply_is_not_logged(player, boss, clock):
    ranked, running = play(player, clock, "daily"), begin(player)
    assert rule(moderation.approve, ranked, boss) == rule(moderation.restore, ranked, boss) == 0
    assert rule(moderation.void, running, boss) == 0
    assert services.unban(User.objects.all(), boss, "Because") == 0
    assert not LogEntry.objects.exists()


def test_voiding_a_daily_does_not_give_the_attempt_back(player, boss, clock):
    rule(moderation.void, play(player, clock, "daily"), boss)
    assert begin(player, "daily").practice


def test_two_admins_and_a_last_find_at_once_leave_one_truth(transactional_db, clock):
    player, boss = UserFactory(), UserFactory(admin=True)
    faster, game = play(player, clock, "sprint10", 1000), begin(player, "sprint10")
    for _ in range(9):
        clock.advance(ms=2000)
        find(game)
    *changed, _ = at_once([*[lambda: rule(moderation.void, faster, boss)] * 2, lambda: find(game)])
    assert sum(changed) == LogEntry.objects.count() == 1
    assert best_games(player) == {game}
    assert check_bests(player.pk) == []
