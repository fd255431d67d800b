"""Keeps each ended game's summary equal to what its rows say. Callers hold the player's lock."""

from collections.abc import Iterable

from games.models import Board, Find, Game, Summary
from games.models.summary import pack_stored


def summarise(games: Iterable[Game]) -> None:
    """Store the summary of each of these games that has ended with a find, over any that it had."""
    keys = [game.pk for game in games if game.ended_at and game.turn]
    if not keys:
        return
    packed = pack_stored(keys, Board.objects.all(), Find.objects.all())
    Summary.objects.bulk_create(
        [Summary(game_id=key, **fields._asdict()) for key, fields in packed.items()],
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["finds", "offers"],
    )
