from django.conf import settings
from django.db import models

from games.engine import DRILLS, Feature
from games.models import Game
from games.models.fields import CardsField

WORKOUT = DRILLS["workout"]
FEATURE = DRILLS["feature"]
RETRY = DRILLS["retry"]
THIRD = DRILLS["third"]
GROUP = DRILLS["group"]
UNLIKE = DRILLS["unlike"]
# The drills in which a whole board is searched. Their boards grow with the player.
SEARCHES = (GROUP, UNLIKE, FEATURE)

FEATURE_CHOICES = [(feature.value, feature.name.lower()) for feature in Feature]


class Drill(models.Model):
    """What a drill's game was built for. The game's mode says which drill it is."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="drill")
    feature = models.PositiveSmallIntegerField(choices=FEATURE_CHOICES, null=True, blank=True)
    # The feature's gap when the drill was made, if the coach named it as the player's weakness.
    named_gap = models.FloatField(null=True, blank=True)
    # The size of its fresh one-set boards, if it has any.
    board_size = models.PositiveSmallIntegerField(null=True, blank=True)
    # The key of the drill that a workout had most of, or nothing if it mixed them evenly.
    emphasis = models.CharField(max_length=20, blank=True)
    # The turns of its fresh `group` and `unlike` boards, by those keys, since cards cannot tell.
    method_turns = models.JSONField(default=dict, blank=True)
    # For each turn, the key of the `SlowBoard` that it retries, or null.
    retried = models.JSONField(default=list, blank=True)
    # Whether the retry queue has taken in how this drill went.
    is_marked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.game)


class SlowBoard(models.Model):
    """A board that held its player up, and when it is due to be tried again."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="slow_boards")
    game = models.ForeignKey(Game, models.CASCADE, related_name="slow_boards", db_index=False)
    turn = models.PositiveIntegerField()
    cards = CardsField()
    took_ms = models.PositiveBigIntegerField()
    # The median find of its game, against which a retry is quick or slow.
    usual_ms = models.PositiveBigIntegerField()

    # It has none once it has retired.
    due_on = models.DateField(null=True, blank=True)
    # These two count from its last slow solve.
    solves = models.PositiveSmallIntegerField(default=0)
    quick_solves = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "turn"], name="queued_once"),)

    def __str__(self) -> str:
        return f"Board {self.turn + 1} of {self.game}"
