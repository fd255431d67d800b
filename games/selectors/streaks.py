"""The one definition of the Daily's streak, which Stats shows too."""

from datetime import date

from django.db.models import F

from games import days
from games.models import Game, GameQuerySet


def solved(games: GameQuerySet) -> GameQuerySet:
    """Practice counts as solved, and a voided game does not. Time can run out before any find."""
    return games.filter(status=Game.Status.FINISHED, turn__gt=0, void=False)


def days_solved_in_time(games: GameQuerySet) -> list[date]:
    """The days on which one of these games solved that day's own puzzle, newest first."""
    on_the_day = solved(games).filter(day=F("daily_date"))
    solved_days = on_the_day.order_by("-day").values_list("day", flat=True).distinct()
    return [day for day in solved_days if day]


def daily_streak(games: GameQuerySet) -> int:
    return days.streak(days_solved_in_time(games))
