"""History: which games a filter leaves, and the page that lists them."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page
from django.db.models import Case, Max, Min, Q, When
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.engine import DRILLS, Mode
from games.models import Game, GameQuerySet
from games.occasions import relaxed_occasions
from games.presenters import wording
from games.presenters.first_steps import FULL_MODE
from games.presenters.lists import GameRow, Paging, present_games, present_paging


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
        # A relaxed game has no time to be placed by.
        score = Case(When(~Q(occasion__in=relaxed_occasions()), "score"))
        return games.order_by("mode", score.asc(nulls_last=True), "ended_at", "pk")
    return games.order_by("-created_at", "-pk")


def _run(games: GameQuerySet, ends: tuple[UUID, ...]) -> GameQuerySet:
    span = games.filter(uuid__in=ends).aggregate(first=Min("ended_at"), last=Max("ended_at"))
    return games.filter(ended_at__range=tuple(span.values())) if span["first"] else games.none()


@dataclass(frozen=True)
class History:
    page: Page[Game]
    paging: Paging
    rows: list[GameRow]
    filters: Filters
    is_narrowed: bool
    """Whether more than the mode keeps games off the list."""

    days_note: str
    sort: str
    by_result_label: str
    empty_note: str
    mode_to_play: Mode


def present_history(page: Page[Game], asked: int, filters: Filters, sort: str) -> History:
    if filters.mode:
        label = gettext("Best first")
        empty = gettext("No %(mode)s games yet. Each one that you play is kept here.") % {
            "mode": wording.mode_name(filters.mode)
        }
    elif filters.drills:
        label = gettext("Best first, by drill")
        empty = gettext("No drills yet. Each one that you do is kept here.")
    else:
        label = gettext("Best first, by mode")
        empty = gettext("No games yet. Each one that you play is kept here.")
    is_narrowed = bool(filters.days or filters.occasion or filters.run)
    # Translators: The zone is the site's time zone, such as "Europe/Berlin".
    days_note = gettext("A game counts for the day on which it ended, in %(zone)s time.")
    return History(
        page=page,
        paging=present_paging(page, asked),
        rows=present_games(page, "game"),
        filters=filters,
        is_narrowed=is_narrowed,
        days_note=days_note % {"zone": timezone.get_current_timezone_name()},
        sort=sort,
        by_result_label=label,
        empty_note=gettext("None of your games fits these filters.") if is_narrowed else empty,
        mode_to_play=filters.mode or FULL_MODE,
    )
