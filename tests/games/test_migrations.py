from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Best, Period
from tests.games.services.support import settled
from tests.playing import begin, play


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
