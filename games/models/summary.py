"""An ended game's finds in one short row, so that figures over many games read no boards."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from django.db import models

from games.engine import Cards, RuleError, Sets
from games.engine.cards import kind_of

from .game import Game

# Each record's layout, once as NumPy reads it and once as `struct` writes it. Stored rows
# have these layouts, so a change to either needs a migration that packs every game again.
FIND = np.dtype([("ms", "<i8"), ("kind", "u1"), ("cards", "u1"), ("offers", "<u2")])
_FIND = struct.Struct("<qBBH")
OFFER = np.dtype([("kind", "u1"), ("new_cards", "u1"), ("slots", "<u4")])
_OFFER = struct.Struct("<BBI")


class Summary(models.Model):
    """Every ended game with a find has one. All of it derives from the game's boards and finds."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="summary")
    # A `FIND` for each turn: its time, the kind of set taken, and its board's counts of cards and
    # of sets.
    finds = models.BinaryField()
    # An `OFFER` for each of those sets, board by board, with the one that was taken first: its
    # kind, how many of its cards came with that board, and a bit for each slot that it lay in.
    offers = models.BinaryField()

    class Meta:
        verbose_name_plural = "summaries"


class Packed(NamedTuple):
    finds: bytes
    offers: bytes


def pack(
    boards: Iterable[tuple[int, Cards, Sets]], finds: Iterable[tuple[int, Cards, int]]
) -> Packed:
    """Of one game: each board's turn, cards and sets, and each find's turn, cards and time."""
    by_turn = {turn: (cards, sets) for turn, cards, sets in boards}
    packed_finds, packed_offers = [], []
    for turn, taken, find_ms in sorted(finds):
        cards, sets = by_turn.get(turn, ((), ()))
        # Nothing on the first board is newer than the rest of it.
        before, _ = by_turn.get(turn - 1, (cards, ()))
        new = set(cards).difference(before)
        bits = {card: 1 << slot for slot, card in enumerate(cards)}
        packed_finds.append(_FIND.pack(find_ms, kind_of(taken), len(cards), len(sets)))
        for offer in sorted(sets, key=lambda offer: offer != taken):
            slots = sum(bits.get(card, 0) for card in offer)
            packed_offers.append(_OFFER.pack(kind_of(offer), len(new.intersection(offer)), slots))
    return Packed(b"".join(packed_finds), b"".join(packed_offers))


def pack_stored(
    games: list[int], boards: models.QuerySet[Any], finds: models.QuerySet[Any]
) -> dict[int, Packed]:
    """By the key of each of these games that has a find. A migration passes its own models' rows.

    A game whose cards cannot be read is left out, so that it stops neither play nor an upgrade.
    """
    boards_of, finds_of = defaultdict(list), defaultdict(list)
    try:
        for row in boards.filter(game__in=games).values_list("game", "turn", "cards", "sets"):
            boards_of[row[0]].append(row[1:])
        for row in finds.filter(game__in=games).values_list("game", "turn", "cards", "find_ms"):
            finds_of[row[0]].append(row[1:])
    except RuleError:
        alone = [pack_stored([game], boards, finds) for game in games if len(games) > 1]
        return {game: packed for one in alone for game, packed in one.items()}
    return {game: pack(boards_of[game], rows) for game, rows in finds_of.items()}
