from datetime import UTC, date, datetime
from random import Random

import pytest
from django.db import OperationalError
from django.db.models.signals import pre_delete

from accounts.services import delete_player
from config.common import pacing
from games.models import Game
from games.services import moderation
from games.services.bests import refresh_bests
from tests.factories import UserFactory
from tests.playing import begin, finish, play


def bests_of(player):
    fields = ("mode", "period", "starts_on", "game", "score", "ended_at", "listed")
    return set(player.bests.values_list(*fields))


def test_each_period_keeps_its_own_best_and_weeks_start_on_monday(player, clock):
    clock.move_to(datetime(2026, 3, 14, 12, tzinfo=UTC))
    games = []
    for find_ms in (2000, 1000, 3000):
        games.append(play(player, clock, "sprint10", find_ms))
        clock.advance(days=1)
    saturday, sunday, monday = games
    assert {(best.period, best.starts_on): best.game for best in player.bests.all()} == {
        ("day", date(2026, 3, 14)): saturday,
        ("day", date(2026, 3, 15)): sunday,
        ("day", date(2026, 3, 16)): monday,
        ("week", date(2026, 3, 9)): sunday,
        ("week", date(2026, 3, 16)): monday,
        ("all", date(1970, 1, 1)): sunday,
    }


def test_a_tie_goes_to_the_earlier_game(player, clock):
    first, _ = play(player, clock, "sprint10"), play(player, clock, "sprint10")
    assert {best.game for best in player.bests.all()} == {first}


def test_bests_kept_game_by_game_equal_bests_rebuilt_from_scratch(player, clock):
    random = Random(3)
    for _ in range(12):
        clock.advance(hours=random.choice((1, 30, 100)))
        play(player, clock, random.choice(("daily", "junior")), random.choice((200, 900, 2000)))
    kept = bests_of(player)
    player.bests.all().delete()
    refresh_bests(player.pk, player.games.all())
    assert bests_of(player) == kept != set()


def test_rebuilding_after_a_void_brings_back_the_next_best(player, clock):
    slower, faster = (play(player, clock, "sprint10", find_ms) for find_ms in (2000, 1000))
    Game.objects.filter(pk=faster.pk).update(void=True)
    refresh_bests(player.pk, [faster])
    assert {best.game for best in player.bests.all()} == {slower}


@pytest.mark.parametrize("field", ["is_private", "is_active"])
def test_going_private_or_being_banned_unlists_bests_until_it_is_undone(player, clock, field):
    play(player, clock, "sprint10")
    for listed in (False, True):
        setattr(player, field, not getattr(player, field))
        player.save()
        assert list(player.bests.values_list("listed", flat=True)) == [listed] * 3


def test_a_player_who_goes_private_during_a_game_is_not_listed(player, clock):
    game = begin(player, "sprint10")
    player.is_private = True
    player.save()
    assert list(finish(game, clock).bests.values_list("listed", flat=True)) == [False] * 3


def test_a_ruling_leaves_the_bests_of_other_weeks_untouched(player, clock):
    old = play(player, clock, "sprint10")
    clock.advance(days=7)
    new = play(player, clock, "sprint10", find_ms=1000)
    kept = set(old.bests.values_list("pk", flat=True))
    moderation.void(Game.objects.filter(pk=new.pk), UserFactory(admin=True), "A script")
    assert kept == set(player.bests.exclude(period="all").values_list("pk", flat=True))
    assert player.bests.get(period="all").game == old


def test_a_deletion_that_is_cut_short_leaves_the_bests_true(player, clock, monkeypatch):
    left = play(player, clock, "sprint10")
    play(player, clock, "sprint10", find_ms=1000)
    monkeypatch.setattr(pacing, "BATCH_ROWS", 1)

    def fail_on_the_second(instance, **kwargs):
        if instance == left:
            raise OperationalError("The disk is full")

    pre_delete.connect(fail_on_the_second, Game)
    with pytest.raises(OperationalError):
        delete_player(player.pk)
    pre_delete.disconnect(fail_on_the_second, Game)
    assert [best.game for best in player.bests.all()] == [left] * 3
