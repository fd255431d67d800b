"""One player's figures in one mode. docs/players/stats.md defines each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from math import ceil
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import Count, Min, Q, Sum
from django.utils import timezone

from accounts.models import User
from games import days
from games.engine import MODES, Mode
from games.models import Find, Game, GameQuerySet
from games.occasions import usual_occasion

from .averages import (
    SIZES,
    Average,
    Averages,
    average_of,
    averages_of,
    latest_attempts,
    place_of_best,
    series_of,
)
from .levels import Level, level_among
from .progress import Direction, Record, direction_of, records_of
from .summaries import Finds, Ints, finds_in

MOST_GAMES_FOR_FINDS = 500
MOST_POINTS = 100


class TimedFind(NamedTuple):
    find_ms: int
    game: UUID
    turn: int


@dataclass(frozen=True)
class TimedFinds:
    """Finds, with the ids of their games."""

    finds: Finds
    ids: Mapping[int, UUID]

    def __len__(self) -> int:
        return len(self.finds)

    def __getitem__(self, row: int) -> TimedFind:
        finds = self.finds
        return TimedFind(int(finds.ms[row]), self.ids[int(finds.game[row])], int(finds.turn[row]))


class Ended(NamedTuple):
    game: UUID
    at: datetime


class Stretch(NamedTuple):
    """The results from `start` up to `end`, which make one point of a chart."""

    start: int
    end: int
    first: Ended
    last: Ended


@dataclass(frozen=True)
class Stats:
    """The first four are of the whole history, and the rest of a window of it."""

    averages: list[Averages]
    direction: Direction | None
    level: Level | None
    records: list[Record]

    games: int
    """How many the window holds."""

    since: int
    """How many have been played after it."""

    ids: dict[int, UUID]
    """The first and last game of each figure, by how many games have been played since."""

    results: Ints
    """Of the window's finished games, oldest first."""

    stretches: list[Stretch]
    earlier_best: Record | None
    """The best from before the window."""

    best: float | None
    best_game: UUID | None
    mean: float | None
    median: float | None
    unfinished: int
    turned_practice: int
    accuracy: float | None
    find_ms: float | None
    fastest: TimedFind | None
    """The quickest of the finds that `find_ms` is the mean of."""

    played_ms: int
    best_averages: list[Average]
    timed_finds: TimedFinds
    """Oldest first."""

    finds_are_capped: bool


def personal_stats(
    player: User, mode: Mode, last: int | None, between: tuple[date, date] | None = None
) -> Stats:
    """The window is the games that count `between` two days, or the `last` of them, or all.

    A history can run to tens of thousands of games, so only two numbers of each leave the
    database. Ids and dates are then read for the few games that the page leads to.
    """
    games = Game.objects.filter(player=player, mode=mode.key)
    series, attempts = series_of(games, mode), games.attempts()
    if between:
        attempts = attempts.filter(_ended_between(*between))
        within = np.flatnonzero(np.isin(series.keys, list(attempts.values_list("pk", flat=True))))
    else:
        within = np.arange(len(series.keys))[:last]
        if last:
            attempts = Game.objects.filter(pk__in=series.keys[within].tolist())
    since, window = int(within[0]) if len(within) else 0, series.results[within]
    oldest_first = within[~np.isnan(window)][::-1]
    finished, results = series.keys[oldest_first], series.results[oldest_first].astype(int)

    averages = averages_of(latest_attempts(Q(player=player, mode=mode.key)), mode)
    best_averages = [average_of(size, window, len(window), mode) for size in SIZES]
    led_to = _places_led_to(averages, best_averages, since, len(window))
    places = [place for place in led_to if 0 <= place < len(series.keys)]
    spans = spans_of(len(results))
    ends_of_spans = [place for start, end in spans for place in (start, end - 1)]
    ended = _ended([*series.keys[places].tolist(), *finished[ends_of_spans].tolist()])

    records, totals = records_of(series, mode), _totals(attempts)
    earlier = [record for record in records if record.place >= since + len(window)]
    claims = totals.found + totals.missed
    return Stats(
        averages=averages,
        direction=direction_of(series.results, mode),
        level=level_among(series.results, mode),
        records=records,
        games=len(window),
        since=since,
        ids={place: ended[series.keys[place]].game for place in places},
        results=results,
        stretches=[
            Stretch(start, end, ended[finished[start]], ended[finished[end - 1]])
            for start, end in spans
        ],
        earlier_best=earlier[-1] if earlier and len(window) else None,
        best=mode.best_of(results.tolist()),
        best_game=_best_of(finished, results, mode) if len(results) else None,
        mean=float(results.mean()) if len(results) else None,
        median=float(np.median(results)) if len(results) else None,
        unfinished=max(0, len(window) - totals.turned_practice - len(results)),
        turned_practice=totals.turned_practice,
        accuracy=100 * totals.found / claims if claims else None,
        find_ms=totals.finding_ms / totals.found if totals.found else None,
        fastest=_fastest_find(attempts, totals.fastest_ms) if totals.found else None,
        played_ms=totals.played_ms,
        best_averages=best_averages,
        timed_finds=_timed_finds(sorted(finished[-MOST_GAMES_FOR_FINDS:].tolist())),
        finds_are_capped=len(results) > MOST_GAMES_FOR_FINDS,
    )


def _ended_between(first: date, last: date) -> Q:
    # The ends of the calendar have no day before or after them.
    first, last = (min(max(day, date(1970, 1, 1)), date(9000, 1, 1)) for day in (first, last))
    return Q(ended_at__gte=days.end_of(first - days.DAY), ended_at__lt=days.end_of(last))


def _timed_finds(keys: list[int]) -> TimedFinds:
    ids = dict(Game.objects.filter(pk__in=keys).values_list("pk", "uuid"))
    return TimedFinds(finds_in(key for key in keys if key in ids), ids)


def spans_of(results: int) -> list[tuple[int, int]]:
    """The start and end of each point of a chart. Only the last can be shorter than the rest."""
    size = ceil(results / MOST_POINTS) or 1
    return [(start, min(start + size, results)) for start in range(0, results, size)]


def _places_led_to(
    current: list[Averages], best: list[Average], since: int, games: int
) -> set[int]:
    places = {0, since, since + games - 1}
    for strict, finished in current:
        places |= {strict.size - 1, finished.span - 1 if finished else 0}
    for average in best:
        places |= {since + average.best_start, since + average.best_start + average.size - 1}
    return places


def _ended(keys: Iterable[int]) -> dict[int, Ended]:
    # A game that was deleted a moment ago leads nowhere, like one that is deleted a moment later.
    ended = dict.fromkeys(keys, Ended(UUID(int=0), timezone.now()))
    rows = Game.objects.filter(pk__in=ended).values_list("pk", "uuid", "ended_at")
    return ended | {key: Ended(game, at) for key, game, at in rows if at}


class _Totals(NamedTuple):
    turned_practice: int
    found: int
    missed: int
    finding_ms: int
    played_ms: int
    fastest_ms: int


def _totals(window: GameQuerySet) -> _Totals:
    unaided = Q(practice=False)
    sums = window.aggregate(
        turned_practice=Count("pk", filter=~unaided),
        found=Sum("turn", filter=unaided, default=0),
        missed=Sum("miss_count", filter=unaided, default=0),
        finding_ms=Sum("last_find_ms", filter=unaided, default=0),
        played_ms=Sum("last_move_ms", filter=unaided, default=0),
        fastest_ms=Min("fastest_find_ms", filter=unaided, default=0),
    )
    return _Totals(**sums)


def _fastest_find(window: GameQuerySet, find_ms: int) -> TimedFind | None:
    """The latest of the window's finds that took that long."""
    games = window.filter(practice=False, fastest_find_ms=find_ms)
    finds = Find.objects.filter(game__in=games, find_ms=find_ms).order_by("-pk")
    row = finds.values_list("find_ms", "game__uuid", "turn").first()
    return TimedFind(*row) if row else None


def _best_of(keys: Ints, results: Ints, mode: Mode) -> UUID | None:
    """Ties are broken as on a leaderboard."""
    best = results[place_of_best(results.astype(float), mode)]
    tied = Game.objects.filter(pk__in=keys[results == best].tolist())
    return tied.best_first().values_list("uuid", flat=True).first()


@dataclass(frozen=True)
class Activity:
    games_by_day: dict[date, int]
    """Finished games, practice included, newest day first."""

    streak_days: list[date]
    """Newest first."""

    held: int

    @property
    def streak(self) -> int:
        return len(self.streak_days)


def activity(player: User, mode: Mode) -> Activity:
    games = player.games.filter(mode=mode.key)
    # Ruling out NULL changes no count, but lets the database use the indexes of ended games.
    solved = games.solved().filter(day__isnull=False)
    counts = solved.values_list("day").annotate(Count("pk")).order_by("-day")
    games_by_day = {day: count for day, count in counts if day}
    held = games.awaiting_review().filter(ended_at__isnull=False).count()
    own_days = usual_occasion(mode).streak_days(games)
    counted = list(games_by_day) if own_days is None else own_days
    return Activity(games_by_day, counted[: days.streak(counted)], held)


def mode_to_show(player: User, usual: Mode) -> Mode:
    """The usual mode, unless the player has played only others: then their latest."""
    played = player.games.played().filter(mode__in=MODES)
    if played.filter(mode=usual.key).exists():
        return usual
    latest = played.order_by("-created_at").first()
    return latest.rules if latest else usual
