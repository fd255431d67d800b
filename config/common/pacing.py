"""Long jobs write in short bursts, so that no player's claim waits long behind them."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

BATCH_ROWS = 50
_BURST_S = 0.04
# SQLite has no queue for its one lock. A waiting writer tries again ever less often: after half
# of its wait so far, roughly, and at least every 100 ms. It cannot miss a gap longer than that.
_SHORTEST_GAP_S = 0.03
_LONGEST_GAP_S = 0.12


def paced(steps: Iterable[T]) -> Iterator[T]:
    """Give each step to a loop that commits it, and now and then leave the database free."""
    burst_began = time.monotonic()
    for step in steps:
        can_free_lock = connection.vendor == "sqlite" and not connection.in_atomic_block
        burst_s = time.monotonic() - burst_began
        if can_free_lock and burst_s > _BURST_S:
            time.sleep(min(max(burst_s / 2, _SHORTEST_GAP_S), _LONGEST_GAP_S))
            burst_began = time.monotonic()
        yield step


def paced_batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    starts = range(0, len(rows), BATCH_ROWS)
    return paced(rows[start : start + BATCH_ROWS] for start in starts)
