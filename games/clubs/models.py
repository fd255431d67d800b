import uuid
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import language_choices
from games.challenges.models import Challenge

NAME_LENGTH = 60
# The keys of the occasions on which rounds are played.
ROUND, RELAXED_ROUND = "round", "relaxed-round"


class Club(models.Model):
    uuid = models.UUIDField("id", default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    # Whoever knows it can join. It is empty while joining is closed.
    join_code = models.CharField(max_length=12, blank=True)
    # While sign-up is by invitation, only a link that staff made lets a newcomer sign up.
    is_link_from_staff = models.BooleanField("link made by staff", default=False, editable=False)
    # That of its sign-in cards, and of its pupils until they choose. Empty leaves it to browsers.
    language = models.CharField(max_length=12, choices=language_choices, blank=True, default="")
    created_at = models.DateTimeField("created", default=timezone.now)
    # It rises with each change to the members or their names, so that a poll need not read them.
    revision = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["join_code"], condition=~Q(join_code=""), name="one_club_a_code"
            ),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.uuid])

    def has_pupils(self) -> bool:
        return self.memberships.pupils().exists()


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> Self:
        """Banned players stay in their clubs, unseen."""
        return self.filter(player__is_active=True)

    def pupils(self) -> Self:
        return self.exclude(pupil_name="")


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField("organiser", default=False)
    # A pupil's name is stored here and nowhere else, so no page outside the club can show it.
    pupil_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    joined_at = models.DateTimeField("joined", default=timezone.now)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.CheckConstraint(
                condition=Q(pupil_name="") | Q(is_organiser=False), name="pupils_do_not_organise"
            ),
        )

    def __str__(self) -> str:
        return f"Membership {self.pk} of {self.club}"

    @property
    def is_pupil(self) -> bool:
        return bool(self.pupil_name)

    @property
    def sees_cards(self) -> bool:
        """A ban has ended the cards that an organiser knew, and a simulated one never saw any."""
        return self.is_organiser and self.player.is_active and not self.player.is_simulated

    @property
    def name(self) -> str:
        """What the club calls them."""
        return self.pupil_name or self.player.username


class RoundQuerySet(models.QuerySet["Round"]):
    def open(self) -> Self:
        return self.exclude(challenge__closed_at__lte=timezone.now())


class Round(models.Model):
    """A fresh challenge for one club's members alone."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rounds")
    challenge = models.OneToOneField(Challenge, models.CASCADE, related_name="round")
    # It shows no clock, has no penalty, and asks no question before a hint.
    is_relaxed = models.BooleanField("relaxed", default=False)
    # Without one, it is called after its mode.
    name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")

    objects = RoundQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Round {self.pk} of {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.club.uuid, self.challenge.uuid])


class SignInCard(models.Model):
    """The one card with which a pupil can sign in. `services.cards` makes its digests."""

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="card")
    words_digest = models.CharField(max_length=64, unique=True, editable=False)
    link_digest = models.CharField(max_length=64, unique=True, editable=False)
    issued_at = models.DateTimeField("issued", default=timezone.now)

    class Meta:
        verbose_name = "sign-in card"

    def __str__(self) -> str:
        return f"Sign-in card {self.pk}"
