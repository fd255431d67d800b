"""One player's figures in one mode. docs/players/stats.md defines each."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain
from math import ceil
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import BigIntegerField, Case, Count, F, Min, Q, Sum, When
from django.utils import timezone
from numpy.typing import NDArray

from accounts.models import User
from games import days
from games.engine import MODES, Mode
from games.models import Find, Game, GameQuerySet
from games.occasions import usual_occasion

from .averages import LOOK_BACK, Averages, averages_of, latest_attempts, place_of_best
from .set_kinds import Choices, SetKinds, TimedFind, set_kinds
from .summaries import Ints, finds_in

MOST_GAMES_FOR_FINDS = 500
MOST_POINTS = 100
_NOT_FINISHED = -1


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
    games: int
    """How many the window holds."""

    ids: dict[int, UUID]
    """The first and last game of each figure, by how many games have been played since."""

    results: Ints
    """Of the window's finished games, oldest first."""

    stretches: list[Stretch]
    earlier_best: int | None
    """The best result from before the window."""

    best: float | None
    best_game: UUID | None
    best_ever: float | None
    earlier_best_game: UUID | None
    mean: float | None
    median: float | None
    unfinished: int
    turned_practice: int
    accuracy: float | None
    find_ms: float | None
    fastest: TimedFind | None
    """The quickest of the finds that `find_ms` is the mean of."""

    played_ms: int
    averages: list[Averages]
    choices: Choices
    """Oldest first."""

    finds_are_capped: bool
    set_kinds: SetKinds


def personal_stats(player: User, mode: Mode, last: int | None) -> Stats:
    """Over the `last` games that count, or over all of them.

    A history can run to tens of thousands of games, so only two numbers of each leave the
    database. Ids and dates are then read for the few games that the page leads to.
    """
    games = Game.objects.filter(player=player, mode=mode.key)
    attempts = games.attempts().order_by("-ended_at", "-pk")
    # A current average is of the latest games, even where the window is shorter than it.
    keys, recent = _keys_and_results(attempts[: max(last, LOOK_BACK) if last else None], mode)
    window = recent[:last]
    averages = averages_of(latest_attempts(games, LOOK_BACK), mode, window)
    is_finished = ~np.isnan(window)
    finished, results = keys[:last][is_finished][::-1], window[is_finished][::-1].astype(int)

    spans = spans_of(len(results))
    places = [place for place in _places_led_to(averages, len(window)) if 0 <= place < len(keys)]
    with_finds = sorted(finished[-MOST_GAMES_FOR_FINDS:].tolist())
    ends_of_spans = [place for start, end in spans for place in (start, end - 1)]
    ended = _ended([*keys[places].tolist(), *finished[ends_of_spans].tolist()])
    ids = dict(Game.objects.filter(pk__in=with_finds).values_list("pk", "uuid"))
    choices = Choices(finds_in(key for key in with_finds if key in ids), ids)

    totals = _totals(attempts[:last])
    claims = totals.found + totals.missed
    best = _best_of(finished, results, mode) if len(results) else None
    best_result = [mode.measure(best.turn, best.time_ms or 0)] if best else []
    earlier = _best_before(games, ended[keys[len(window) - 1]].at) if len(window) == last else None
    earlier_best = mode.measure(earlier.turn, earlier.time_ms or 0) if earlier else None
    return Stats(
        games=len(window),
        ids={place: ended[keys[place]].game for place in places},
        results=results,
        stretches=[
            Stretch(start, end, ended[finished[start]], ended[finished[end - 1]])
            for start, end in spans
        ],
        earlier_best=earlier_best,
        best=mode.best_of(best_result),
        best_game=best.uuid if best else None,
        best_ever=mode.best_of(best_result + ([] if earlier_best is None else [earlier_best])),
        earlier_best_game=earlier.uuid if earlier else None,
        mean=float(results.mean()) if len(results) else None,
        median=float(np.median(results)) if len(results) else None,
        unfinished=max(0, len(window) - totals.turned_practice - len(results)),
        turned_practice=totals.turned_practice,
        accuracy=100 * totals.found / claims if claims else None,
        find_ms=totals.finding_ms / totals.found if totals.found else None,
        fastest=_fastest_find(attempts, last, totals.fastest_ms) if totals.found else None,
        played_ms=totals.played_ms,
        averages=averages,
        choices=choices,
        finds_are_capped=len(results) > MOST_GAMES_FOR_FINDS,
        set_kinds=set_kinds(choices),
    )


def _keys_and_results(attempts: GameQuerySet, mode: Mode) -> tuple[Ints, NDArray[np.float64]]:
    """A result is `Attempt.result`, worked out by the database, or NaN."""
    is_finished = Q(practice=False, time_ms__isnull=False, turn__gt=0)
    measure = F("turn" if mode.ranks_by_finds else "time_ms")
    result = Case(When(is_finished, measure), default=_NOT_FINISHED, output_field=BigIntegerField())
    rows = attempts.values_list("pk", result)
    keys, results = np.fromiter(chain.from_iterable(rows), dtype=int).reshape(-1, 2).T
    return keys, np.where(results == _NOT_FINISHED, np.nan, results)


def spans_of(results: int) -> list[tuple[int, int]]:
    """The start and end of each point of a chart. Only the last can be shorter than the rest."""
    size = ceil(results / MOST_POINTS) or 1
    return [(start, min(start + size, results)) for start in range(0, results, size)]


def _places_led_to(averages: list[Averages], games: int) -> set[int]:
    places = {0, games - 1}
    for strict, finished in averages:
        places |= {strict.size - 1, strict.best_start, strict.best_start + strict.size - 1}
        if finished:
            places.add(finished.span - 1)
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


def _fastest_find(attempts: GameQuerySet, last: int | None, find_ms: int) -> TimedFind | None:
    """The latest of the window's finds that took that long."""
    window = Game.objects.filter(pk__in=attempts[:last]) if last else attempts
    games = window.filter(practice=False, fastest_find_ms=find_ms)
    finds = Find.objects.filter(game__in=games, find_ms=find_ms).order_by("-pk")
    row = finds.values_list("find_ms", "game__uuid", "turn").first()
    return TimedFind(*row) if row else None


def _best_before(games: GameQuerySet, moment: datetime) -> Game | None:
    return games.filter(ended_at__lt=moment).ranked().best_first().first()


def _best_of(keys: Ints, results: Ints, mode: Mode) -> Game | None:
    """Ties are broken as on a leaderboard."""
    best = results[place_of_best(results.astype(float), mode)]
    return Game.objects.filter(pk__in=keys[results == best].tolist()).best_first().first()


@dataclass(frozen=True)
class Activity:
    games_by_day: dict[date, int]
    """Finished games, practice included, newest day first."""

    streak_days: list[date]
    """Newest first."""

    has_own_streak: bool
    """Whether the mode's occasion has a rule of its own for the streak."""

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
    return Activity(games_by_day, counted[: days.streak(counted)], own_days is not None, held)


def mode_to_show(player: User, usual: Mode) -> Mode:
    """The usual mode, unless the player has played only others: then their latest."""
    played = player.games.played().filter(mode__in=MODES)
    if played.filter(mode=usual.key).exists():
        return usual
    latest = played.order_by("-created_at").first()
    return latest.rules if latest else usual
