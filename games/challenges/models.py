import uuid
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.engine import ALL_MODES, Mode
from games.models import Game
from games.models.fields import CardsField
from games.models.game import mode_choices

NICKNAME_LENGTH = 30
# The key of the occasion on which a challenge with a link is played.
BY_LINK = "challenge"


class Challenge(models.Model):
    """A deal behind a link. It outlives its maker and its source, since others have played it."""

    uuid = models.UUIDField("id", default=uuid.uuid4, unique=True, editable=False)
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="challenges"
    )
    # What its maker is called, if they are a guest.
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    # The free game whose deal it shares. A challenge on a fresh deal has none.
    source = models.OneToOneField(
        Game, models.SET_NULL, null=True, blank=True, related_name="challenge"
    )
    # The challenge whose players are invited to this one.
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematches"
    )

    # Otherwise another feature holds it, and says who may play. It then has no maker and no page.
    is_by_link = models.BooleanField("open to anyone with its link", default=True)

    mode = models.CharField(max_length=20, choices=mode_choices)
    deck = CardsField()
    seed = models.BigIntegerField()

    created_at = models.DateTimeField("created", default=timezone.now)
    # It lies ahead while the challenge is open until a set time.
    closed_at = models.DateTimeField("closed", null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.rules.name} challenge {str(self.uuid)[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.uuid])

    @property
    def rules(self) -> Mode:
        return ALL_MODES[self.mode]

    @property
    def is_open(self) -> bool:
        """A link is closed, too, once its maker is gone, and for as long as they are banned."""
        has_maker = self.maker is not None and self.maker.is_active
        return not self.is_over_by(timezone.now()) and (has_maker or not self.is_by_link)

    def is_over_by(self, moment: datetime) -> bool:
        return self.closed_at is not None and self.closed_at <= moment


class Attempt(models.Model):
    """Says which challenge a game was dealt from, whether it is a first attempt or practice."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="attempt")
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts")

    def __str__(self) -> str:
        return str(self.game)


class EntryQuerySet(models.QuerySet["Entry"]):
    def on_table(self) -> Self:
        return self.filter(game__void=False, player__is_active=True, is_removed=False)

    def played(self) -> Self:
        """First attempts that are over, so that the cards can spoil nothing."""
        is_over = Q(game=None) | Q(game__ended_at__isnull=False)
        return self.filter(is_over, started_at__isnull=False)


class Entry(models.Model):
    """A player's place in a challenge. Their first attempt fills it, as its cards are turned up."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    # What the player is called, if they are a guest.
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)

    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="entry")
    # It stays when the game is deleted, so that deleting one gives nobody a second first attempt.
    started_at = models.DateTimeField("started", null=True, blank=True)
    had_help = models.BooleanField("had a hint or a pause", default=False)
    is_removed = models.BooleanField("removed by the maker", default=False)
    is_seen = models.BooleanField("seen by the maker", default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = (
            models.UniqueConstraint(fields=["challenge", "player"], name="one_first_attempt"),
            models.CheckConstraint(
                condition=Q(game=None) | Q(started_at__isnull=False), name="entered_once_started"
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.pk} in {self.challenge}"
