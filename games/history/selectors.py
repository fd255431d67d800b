from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Max, Min, Q

from accounts.models import User
from games.engine import DRILLS, Mode
from games.models import GameQuerySet


class Filters(NamedTuple):
    mode: Mode | None
    drills: bool
    occasion: str
    days: tuple[date, date] | None
    """The first and the last, both included."""

    run: tuple[UUID, ...]
    """The games at the ends of a run. Between them it has only the games that Stats counts."""


def history(player: User, filters: Filters, *, by_result: bool) -> GameQuerySet:
    """Every game whose cards were turned up. Results compare only within a mode."""
    games = player.games.filter(started_at__isnull=False)
    if filters.mode:
        games = games.filter(mode=filters.mode.key)
    elif filters.drills:
        games = games.filter(mode__in=DRILLS)
    if filters.occasion:
        games = games.filter(occasion=filters.occasion)
    if span := filters.days:
        # A game has no day until it ends.
        games = games.filter(Q(day__range=span) | Q(day=None, started_at__date__range=span))
    if filters.run:
        games = _run(games.attempts(), filters.run)
    games = games.defer("deck", "script").select_related("drill")
    if by_result:
        return games.order_by("mode", F("score").asc(nulls_last=True), "ended_at", "pk")
    return games.order_by("-created_at", "-pk")


def _run(games: GameQuerySet, ends: tuple[UUID, ...]) -> GameQuerySet:
    span = games.filter(uuid__in=ends).aggregate(first=Min("ended_at"), last=Max("ended_at"))
    return games.filter(ended_at__range=tuple(span.values())) if span["first"] else games.none()
