from datetime import date
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import days

from .game import Game, mode_choices


class Period(models.TextChoices):
    DAY = "day", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")

    def start(self, day: date) -> date:
        """The first day of the period that holds `day`."""
        if self == Period.ALL:
            return date(1970, 1, 1)
        return days.monday_of(day) if self == Period.WEEK else day


def ahead_of(score: Any, ended_at: Any, game: Any) -> Q:
    """The bests that rank above one with these values. Ties go to the earlier game."""
    # The first part bounds one range of the index, and the second only breaks ties within it.
    return Q(score__lte=score) & (
        Q(score__lt=score) | Q(ended_at__lt=ended_at) | Q(ended_at=ended_at, game__lt=game)
    )


class Best(models.Model):
    """A player's best ranked game in one mode and period. All of it derives from the games.

    It copies what a leaderboard sorts and filters by, so that a page or a rank reads one index.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="bests", db_index=False
    )
    mode = models.CharField(max_length=20, choices=mode_choices)
    period = models.CharField(max_length=4, choices=Period)
    starts_on = models.DateField()
    game = models.ForeignKey(Game, models.CASCADE, related_name="bests")
    score = models.BigIntegerField()
    ended_at = models.DateTimeField()
    listed = models.BooleanField()

    class Meta:
        indexes = (
            models.Index(
                fields=["mode", "period", "starts_on", "score", "ended_at", "game", "listed"],
                condition=Q(listed=True),
                name="best_leaderboard",
            ),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["player", "period", "starts_on", "mode"], name="one_best_a_period"
            ),
        )
