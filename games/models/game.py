import uuid
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.engine import ALL_MODES, RULES_VERSION, Mode, Table, deal, deal_script

from .fields import CardsField, SetsField

MILLISECOND = timedelta(milliseconds=1)
FREE_PLAY = "free"


def mode_choices() -> list[tuple[str, str]]:
    """A callable, so that a new mode needs no migration."""
    return [(mode.key, mode.name) for mode in ALL_MODES.values()]


class GameQuerySet(models.QuerySet["Game"]):
    def running(self) -> Self:
        return self.filter(status=Game.Status.RUNNING)

    def ranked(self) -> Self:
        """Results that count for bests and leaderboards."""
        return self.solved().filter(practice=False, held=False)

    def solved(self) -> Self:
        """Practice counts, and a voided game does not. Time can run out before any find."""
        return self.filter(status=Game.Status.FINISHED, turn__gt=0, void=False)

    def played(self) -> Self:
        """Ended games in which a claim was made."""
        return self.filter(Q(turn__gt=0) | Q(miss_count__gt=0), ended_at__isnull=False)

    def attempts(self) -> Self:
        """What averages are made of: ranked results, and games that count as not finished."""
        began_as_ranked = Q(practice=False) | Q(practice_after_claim=True)
        return self.played().filter(began_as_ranked, held=False, void=False)

    def same_kind_as(self, game: "Game") -> Self:
        """A player can have one running game of each kind."""
        return self.filter(mode=game.mode, occasion=game.occasion, daily_date=game.daily_date)

    def awaiting_review(self) -> Self:
        return self.filter(held=True, void=False)

    def best_first(self) -> Self:
        return self.order_by(models.F("score").asc(nulls_last=True), "ended_at", "pk")


class Game(models.Model):
    """One game. Fields in milliseconds are read off the game's clock, which pauses stop."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    # The public id. Boards and finds, dozens to a game, point at the small integer key instead.
    uuid = models.UUIDField("id", default=uuid.uuid4, unique=True, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="games", db_index=False
    )
    mode = models.CharField(max_length=20, choices=mode_choices)
    # The key of an `Occasion`.
    occasion = models.CharField(max_length=20, default=FREE_PLAY)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    # The date that names its deal, on an occasion whose deals have dates.
    daily_date = models.DateField(null=True, blank=True)

    # These give every card to come, so they are secret while the game runs.
    deck = CardsField()
    seed = models.BigIntegerField()
    # A game whose boards were chosen beforehand has them here, and no deck.
    script = SetsField(default=tuple, blank=True)

    status = models.CharField(max_length=12, choices=Status, default=Status.RUNNING)
    practice = models.BooleanField(default=False)
    practice_after_claim = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    # The server's clock was set back during the game, so its time is too short.
    clock_went_back = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    created_at = models.DateTimeField("created", default=timezone.now)
    started_at = models.DateTimeField("started", null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    # When a running game ends by itself: at its time limit, or after a day without a move.
    expires_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField("ended", null=True, blank=True)
    # The site's day at `ended_at`, stored so that the database can group by it.
    day = models.DateField(null=True, blank=True)

    # The current board's turn, which is also the number of finds.
    turn = models.PositiveIntegerField("finds", default=0)
    miss_count = models.PositiveIntegerField("misses", default=0)
    paused_ms = models.PositiveBigIntegerField(default=0)
    last_move_ms = models.PositiveBigIntegerField(default=0)
    last_find_ms = models.PositiveBigIntegerField(default=0)
    fastest_find_ms = models.PositiveBigIntegerField(null=True, blank=True)
    deadline_ms = models.PositiveBigIntegerField(null=True, blank=True)
    time_ms = models.PositiveBigIntegerField(null=True, blank=True)
    # `Mode.score` of a finished game: lower is better in every mode.
    score = models.BigIntegerField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = (
            # With `started_at` in it, History counts its pages without reading the wide rows.
            models.Index(fields=["player", "created_at", "id", "started_at"], name="game_history"),
            models.Index(fields=["player", "mode", "ended_at"], name="game_recent"),
            models.Index(fields=["player", "mode", "score"], name="game_best"),
            # These two hold every column that Stats reads of a whole history, which spares it the
            # wide rows. They leave out running games, so a claim does not write to them.
            models.Index(
                fields=["player", "mode", "day", "status", "turn", "void"],
                condition=Q(day__isnull=False),
                name="game_days",
            ),
            models.Index(
                fields=[
                    *("player", "mode", "ended_at", "id"),
                    *("practice", "practice_after_claim", "held", "void", "turn", "miss_count"),
                    *("time_ms", "last_find_ms", "last_move_ms", "fastest_find_ms"),
                ],
                condition=Q(ended_at__isnull=False),
                name="game_figures",
            ),
            models.Index(
                fields=["expires_at"], condition=Q(expires_at__isnull=False), name="game_overdue"
            ),
            models.Index(fields=["id"], condition=Q(held=True), name="game_held"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["player", "mode", "occasion"],
                condition=Q(ended_at=None, daily_date=None),
                name="one_running_game_per_mode",
            ),
            models.UniqueConstraint(
                fields=["player", "mode", "daily_date"],
                condition=Q(ended_at=None),
                name="one_running_daily_per_date",
            ),
            models.UniqueConstraint(
                fields=["player", "mode", "daily_date"],
                condition=Q(practice=False, started_at__isnull=False, daily_date__isnull=False),
                name="one_ranked_daily_per_date",
            ),
            models.CheckConstraint(
                condition=Q(status="running", ended_at=None, expires_at__isnull=False, score=None)
                | Q(status="abandoned", ended_at__isnull=False, expires_at=None, score=None)
                | Q(
                    status="finished",
                    ended_at__isnull=False,
                    expires_at=None,
                    score__isnull=False,
                    time_ms__isnull=False,
                ),
                name="status_agrees_with_result",
            ),
        )

    def __str__(self) -> str:
        return f"{self.rules.name} game {str(self.uuid)[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.uuid])

    @property
    def rules(self) -> Mode:
        return ALL_MODES[self.mode]

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_ranked(self) -> bool:
        return self.is_finished and self.turn > 0 and not (self.practice or self.held or self.void)

    @property
    def is_attempt(self) -> bool:
        """Whether it is among `GameQuerySet.attempts`."""
        was_played = self.ended_at is not None and bool(self.turn or self.miss_count)
        began_as_ranked = not self.practice or self.practice_after_claim
        return was_played and began_as_ranked and not (self.held or self.void)

    @property
    def is_live(self) -> bool:
        """Whether the cards are face up and the clock runs."""
        return self.is_running and self.started_at is not None and self.paused_at is None

    @property
    def mean_find_ms(self) -> int | None:
        return self.last_find_ms // self.turn if self.turn else None

    def first_table(self) -> Table:
        if self.script:
            return deal_script(self.script, self.rules)
        return deal(self.deck, self.mode, seed=self.seed)

    def clock_at(self, moment: datetime) -> int:
        """The game's clock, without penalties. It never reads earlier than the last move."""
        if self.started_at is None:
            return 0
        elapsed_ms = ((self.paused_at or moment) - self.started_at) // MILLISECOND
        return max(elapsed_ms - self.paused_ms, self.last_move_ms)
