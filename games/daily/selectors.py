from datetime import date
from typing import NamedTuple

from django.db.models import F

from accounts.models import User
from games.models import Best, Game, GameQuerySet, Period, RankedBy

from .deals import DAILY

# A game's last reply counts rivals on the thread that serves every claim.
MOST_RIVALS_COUNTED = 2000


def dailies_of(player: User | None) -> GameQuerySet:
    return Game.objects.filter(player=player, mode=DAILY.key) if player else Game.objects.none()


def own_attempts(game: Game) -> GameQuerySet:
    """The games in which this game's player has turned up the same puzzle."""
    return Game.objects.filter(player=game.player_id, started_at__isnull=False).same_kind_as(game)


def days_solved_in_time(games: GameQuerySet) -> list[date]:
    """The days on which one of these games solved that day's own puzzle, newest first."""
    on_the_day = games.solved().filter(day=F("daily_date"))
    found = on_the_day.order_by("-day").values_list("day", flat=True).distinct()
    return [day for day in found if day]


class Attempts(NamedTuple):
    running: Game | None
    result: Game | None
    """The ranked solve, or else the first solve, or else the first game that was stopped."""


def attempts_on(player: User | None, day: date) -> Attempts:
    begun = dailies_of(player).filter(daily_date=day, started_at__isnull=False)
    ended = begun.filter(ended_at__isnull=False).order_by("practice", "started_at", "pk")
    return Attempts(begun.running().first(), ended.solved().first() or ended.first())


def solved_days(player: User | None, first: date, last: date) -> dict[date | None, bool]:
    """Each puzzle that was solved, and whether that was on its own day."""
    games = dailies_of(player).solved().filter(daily_date__range=(first, last))
    in_time = set(games.filter(day=F("daily_date")).values_list("daily_date", flat=True))
    return {day: day in in_time for day in games.values_list("daily_date", flat=True).distinct()}


def is_first_try(game: Game) -> bool:
    """Whether a finished game is its player's first attempt, on its day and with no help.

    A guest's still is after they sign up, which makes it practice.
    """
    if not game.practice:
        return True
    if game.day != game.daily_date or game.paused_ms or game.hints.exists():
        return False
    return own_attempts(game).order_by("practice", "started_at", "pk").first() == game


class Rivals(NamedTuple):
    """The other players on a day's leaderboard. Neither count goes past `MOST_RIVALS_COUNTED`."""

    slower: int
    not_slower: int


def rivals_of(game: Game, day: date) -> Rivals:
    board = Best.objects.filter(
        listed=True, mode=game.mode, period=Period.DAY, starts_on=day, ranked_by=RankedBy.SINGLE
    ).exclude(game=game)
    return Rivals(
        slower=board.filter(score__gt=game.score)[:MOST_RIVALS_COUNTED].count(),
        not_slower=board.filter(score__lte=game.score)[:MOST_RIVALS_COUNTED].count(),
    )
