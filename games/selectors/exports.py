"""A player's own data as rows, a header first, read in chunks."""

from collections.abc import Iterator, Sequence

from accounts.models import User
from games.models import Find
from games.models.fields import write_cards

Rows = Iterator[Sequence[object]]


def game_rows(player: User) -> Rows:
    yield (
        *("id", "mode", "status", "practice", "held", "void"),
        *("started_at", "time_ms", "finds", "misses"),
    )
    games = player.games.filter(started_at__isnull=False).order_by("created_at", "pk")
    for game in games.defer("deck").iterator(chunk_size=500):
        flags = (str(flag).lower() for flag in (game.practice, game.held, game.void))
        started = game.started_at and game.started_at.isoformat(timespec="milliseconds")
        yield (
            game.uuid,
            game.mode,
            game.status,
            *flags,
            started,
            game.time_ms,
            game.turn,
            game.miss_count,
        )


def find_rows(player: User) -> Rows:
    """The codes share one cell, which a spreadsheet reads as text and so leaves its zeros."""
    yield "game_id", "turn", "cards", "find_ms"
    finds = Find.objects.filter(game__player=player).order_by("game__created_at", "game", "turn")
    columns = finds.values_list("game__uuid", "turn", "cards", "find_ms")
    for game_id, turn, cards, find_ms in columns.iterator(chunk_size=2000):
        yield game_id, turn, write_cards(cards), find_ms
