from datetime import date
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import days

from .game import Game, mode_choices

GAMES_IN_A_RUN = 5
# An average drops the best and the worst.
COUNTED_IN_A_RUN = GAMES_IN_A_RUN - 2


class Period(models.TextChoices):
    DAY = "day", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")

    def start(self, day: date) -> date:
        """The first day of the period that holds `day`."""
        if self == Period.ALL:
            return date(1970, 1, 1)
        return days.monday_of(day) if self == Period.WEEK else day


class RankedBy(models.TextChoices):
    SINGLE = "single", _("Best game")
    AVERAGE = "average", _("Average of 5")


def ahead_of(score: Any, ended_at: Any, game: Any) -> Q:
    """The bests that rank above one with these values. Ties go to the earlier game."""
    # The first part bounds one range of the index, and the second only breaks ties within it.
    return Q(score__lte=score) & (
        Q(score__lt=score) | Q(ended_at__lt=ended_at) | Q(ended_at=ended_at, game__lt=game)
    )


class Best(models.Model):
    """A player's best ranked game, or best average, in one mode and period. It derives from games.

    It copies what a leaderboard sorts and filters by, so that a page or a rank reads one index.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="bests", db_index=False
    )
    mode = models.CharField(max_length=20, choices=mode_choices)
    period = models.CharField(max_length=4, choices=Period)
    starts_on = models.DateField()
    ranked_by = models.CharField(max_length=7, choices=RankedBy, default=RankedBy.SINGLE)
    # An average has the last game of its run here, which may be one that was not finished.
    game = models.ForeignKey(Game, models.CASCADE, related_name="bests")
    # The keys of an average's games, oldest first.
    run = models.JSONField(null=True, blank=True)
    # Lower is better. An average has the sum of the results that count, negated if they are finds.
    score = models.BigIntegerField()
    ended_at = models.DateTimeField()
    listed = models.BooleanField()

    class Meta:
        indexes = (
            models.Index(
                fields=[
                    *("mode", "period", "starts_on", "ranked_by"),
                    *("score", "ended_at", "game", "listed"),
                ],
                condition=Q(listed=True),
                name="best_leaderboard",
            ),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["player", "period", "starts_on", "mode", "ranked_by"],
                name="one_best_a_period",
            ),
        )

    @property
    def result(self) -> float:
        """In the mode's own unit."""
        if self.ranked_by == RankedBy.AVERAGE:
            return abs(self.score) / COUNTED_IN_A_RUN
        return self.game.rules.measure(self.game.turn, self.game.time_ms or 0)
