"""A player's own data as rows, a header first, read in chunks."""

from collections.abc import Iterator, Sequence
from itertools import chain

from accounts.models import User
from games.models import Find, Game, GameQuerySet
from games.models.fields import write_cards

Rows = Iterator[Sequence[object]]

_GAMES_A_QUERY = 500


def batches_of(games: GameQuerySet, size: int = _GAMES_A_QUERY) -> Iterator[list[int]]:
    """The games' keys, oldest first. A cursor would not survive a connection pooler."""
    keys = list(games.order_by("created_at", "pk").values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        yield keys[start : start + size]


def game_rows(player: User) -> Rows:
    yield (
        *("id", "mode", "status", "practice", "held", "void"),
        *("started_at", "time_ms", "finds", "misses", "occasion"),
    )
    batches = batches_of(player.games.filter(started_at__isnull=False))
    games = Game.objects.defer("deck", "script").order_by("created_at", "pk")
    for game in chain.from_iterable(games.filter(pk__in=batch) for batch in batches):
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
            game.occasion,
        )


def find_rows(player: User) -> Rows:
    """The codes share one cell, which a spreadsheet reads as text and so leaves its zeros."""
    yield "game_id", "turn", "cards", "find_ms"
    finds = Find.objects.order_by("game__created_at", "game", "turn")
    columns = finds.values_list("game__uuid", "turn", "cards", "find_ms")
    for batch in batches_of(player.games.all()):
        for game_id, turn, cards, find_ms in columns.filter(game__in=batch):
            yield game_id, turn, write_cards(cards), find_ms
