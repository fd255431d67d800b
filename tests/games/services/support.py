from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.utils import timezone

from games.models import Best, Board, Find, Game, Hint, Miss
from games.services import assists, lifecycle


def at_once(calls):
    """Run each call on its own thread and connection, all released together."""
    barrier = Barrier(len(calls), timeout=30)

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def stored_rows():
    models = (Game, Board, Find, Miss, Hint, Best)
    return [list(model.objects.order_by("pk").values()) for model in models]


def settled(game):
    lifecycle.settle_overdue()
    game.refresh_from_db()
    return game


def hint(game, seen=None):
    assists.give_hint(game.player, game.uuid, seen, timezone.now())
    game.refresh_from_db()


def pause(game):
    assists.pause(game.player, game.uuid, timezone.now())
    game.refresh_from_db()


def resume(game):
    assists.resume(game.player, game.uuid)
    game.refresh_from_db()
