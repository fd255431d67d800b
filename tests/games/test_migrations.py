import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Best, Period, Summary, summary
from tests.games.services.support import settled
from tests.playing import abandon, begin, find, play


@pytest.mark.slow
def test_the_best_that_a_blitz_with_no_find_once_earned_is_removed(player, clock, transactional_db):
    kept = play(player, clock, "sprint10")
    empty = begin(player, "blitz")
    clock.advance(minutes=3)
    settled(empty)
    Best.objects.bulk_create(
        Best(
            player=player,
            mode="blitz",
            period=period,
            starts_on=period.start(empty.day),
            game=empty,
            score=empty.score,
            ended_at=empty.ended_at,
            listed=True,
        )
        for period in Period
    )
    MigrationExecutor(connection).migrate([("games", "0002_occasion")])
    call_command("migrate", verbosity=0)
    assert {best.game for best in player.bests.all()} == {kept}
    call_command("verify_games")


def test_games_are_summarised_though_the_migration_is_interrupted(
    player, clock, transactional_db, monkeypatch
):
    play(player, clock, "sprint10")
    play(player, clock, "junior")
    stopped = begin(player)
    find(stopped)
    abandon(stopped)
    find(begin(player))
    MigrationExecutor(connection).migrate([("games", "0005_daily_deals_leave")])
    monkeypatch.setattr("games.migrations.0007_fill_summaries.GAMES_A_BATCH", 1)

    def interrupt_the_second(*rows, pack=summary.pack):
        if Summary.objects.exists():
            raise KeyboardInterrupt
        return pack(*rows)

    with monkeypatch.context() as patch:
        patch.setattr(summary, "pack", interrupt_the_second)
        with pytest.raises(KeyboardInterrupt):
            call_command("migrate", verbosity=0)
    assert Summary.objects.count() == 1

    call_command("migrate", verbosity=0)
    assert Summary.objects.count() == 3
    call_command("verify_games")


def test_a_game_whose_cards_cannot_be_read_does_not_stop_the_upgrade(
    player, clock, transactional_db
):
    damaged, sound = play(player, clock, "sprint10"), play(player, clock, "sprint10")
    MigrationExecutor(connection).migrate([("games", "0005_daily_deals_leave")])
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_board SET cards = '?' WHERE game_id = %s", [damaged.pk])

    call_command("migrate", verbosity=0)
    assert Summary.objects.get().pk == sound.pk
