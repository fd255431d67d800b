"""Long jobs write in short turns, so that no player's claim waits long behind them."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

ROWS_A_TURN = 50
_TURN_S = 0.04
# SQLite has no queue for its one lock. A waiting writer tries again ever less often: after half
# of its wait so far, roughly, and at least every 100 ms. It cannot miss a gap longer than that.
_SHORTEST_GAP_S = 0.03
_LONGEST_GAP_S = 0.12


def in_turns(steps: Iterable[T]) -> Iterator[T]:
    """Give each step to a loop that commits it, and now and then leave the database free."""
    turn_began = time.monotonic()
    for step in steps:
        can_free_lock = connection.vendor == "sqlite" and not connection.in_atomic_block
        turn_s = time.monotonic() - turn_began
        if can_free_lock and turn_s > _TURN_S:
            time.sleep(min(max(turn_s / 2, _SHORTEST_GAP_S), _LONGEST_GAP_S))
            turn_began = time.monotonic()
        yield step


def batches_in_turns(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    starts = range(0, len(rows), ROWS_A_TURN)
    return in_turns(rows[start : start + ROWS_A_TURN] for start in starts)
