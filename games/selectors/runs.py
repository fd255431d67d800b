"""The best run of five games in each period, by the rule of `averages`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Mode
from games.models import GameQuerySet, Period
from games.models.best import COUNTED_IN_A_RUN, GAMES_IN_A_RUN

from .averages import Attempt, average_of, series_of

RUN_COLUMNS = ("ended_at", "pk", "day", *Attempt._fields)


class Run(NamedTuple):
    """What a `Best` stores of a result. A single game has no `run`."""

    period: Period
    starts_on: date
    score: int
    ended_at: datetime
    game_id: int
    run: list[int] | None


def _best_place(results: NDArray[np.float64], mode: Mode) -> tuple[int, int] | None:
    """Where the first of the best runs starts among these, oldest first, and its score."""
    average = average_of(GAMES_IN_A_RUN, results, len(results), mode)
    if average.best is None:
        return None
    total = round(average.best * COUNTED_IN_A_RUN)
    return average.best_start, -total if mode.ranks_by_finds else total


def best_runs(
    attempts: Iterable[Sequence[Any]], periods: Iterable[Period], mode: Mode
) -> Iterator[Run]:
    """From the `RUN_COLUMNS` of one player's attempts. A period needs all five games within it."""
    by_period = defaultdict(list)
    for row in sorted(attempts, key=tuple):
        for period in periods:
            by_period[period, period.start(row[2])].append(row)
    for (period, starts_on), rows in by_period.items():
        results = np.array([Attempt(*row[3:]).result(mode) for row in rows], dtype=float)
        if found := _best_place(results, mode):
            start, score = found
            run = rows[start : start + GAMES_IN_A_RUN]
            ended_at, last, *_ = run[-1]
            yield Run(period, starts_on, score, ended_at, last, [row[1] for row in run])


def games_of_best_run(games: GameQuerySet, mode: Mode) -> list[int]:
    """Their keys. It goes through a whole history, so it reads only an index, and no dates."""
    keys, results = series_of(games, mode)
    found = _best_place(results[::-1], mode)
    return keys[::-1][found[0] :][:GAMES_IN_A_RUN].tolist() if found else []
