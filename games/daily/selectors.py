from dataclasses import dataclass
from datetime import date

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games import days
from games.engine import Mode
from games.models import Game


@dataclass(frozen=True)
class DailyStatus:
    yesterday: date
    attempt: Game | None
    """The game that spent today's ranked attempt."""

    streak: int
    seconds_to_next: int


def daily_status(player: User | None, mode: Mode) -> DailyStatus:
    today = days.today()
    games = player.games.filter(mode=mode.key) if player else Game.objects.none()
    solved_on_the_day = games.filter(status=Game.Status.FINISHED, void=False, day=F("daily_date"))
    solved_days = solved_on_the_day.order_by("-day").values_list("day", flat=True).distinct()
    return DailyStatus(
        yesterday=today - days.DAY,
        attempt=games.filter(daily_date=today, started_at__isnull=False)
        .order_by("started_at", "pk")
        .first(),
        streak=days.streak(day for day in solved_days if day),
        seconds_to_next=int((days.end_of(today) - timezone.now()).total_seconds()),
    )
