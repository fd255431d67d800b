from typing import ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import keys, palettes

USERNAME_TAKEN = _("That username is taken.")
PUPILS_HAVE_CARDS = (
    "A pupil is always private, and has no password or email. "
    "Their club's organisers can rename them or give them a new card."
)
USERNAME_VALIDATORS = [
    RegexValidator(r"\A[A-Za-z0-9_-]+\Z", _("Use only the letters A to Z, digits, _ and -.")),
]


def _colour_field(label: StrOrPromise, default: str) -> "models.CharField[str, str]":
    validator = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Give a colour such as #d42a00."))
    return models.CharField(label, max_length=7, default=default, validators=[validator])


def _colour_name_field(label: StrOrPromise) -> "models.CharField[str, str]":
    """It is empty while the name follows the colour."""
    return models.CharField(label, max_length=16, blank=True, default="")


def language_choices() -> list[tuple[str, StrOrPromise]]:
    """A function, so that a new language needs no migration."""
    return [("", pgettext_lazy("language", "Automatic")), *settings.LANGUAGES]


class Preferences(models.Model):
    """How the game looks and sounds. They share the user's row, since every claim needs them."""

    class Theme(models.TextChoices):
        SYSTEM = "system", _("Follow my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    class Colours(models.TextChoices):
        STANDARD = "standard", _("Standard")
        COLOUR_BLIND = "colour-blind", _("Colour-blind")
        CUSTOM = "custom", _("My own")

    class Orientation(models.TextChoices):
        AUTO = "auto", _("Fit my screen")
        UPRIGHT = "upright", _("Upright")
        SIDEWAYS = "sideways", _("Sideways")

    class BoardShape(models.TextChoices):
        AUTO = "auto", _("Fit my screen")
        COLUMNS = "columns", _("Three columns")
        ROWS = "rows", _("Three rows")

    class CardSize(models.TextChoices):
        SMALL = "small", _("Small")
        MEDIUM = "medium", _("Medium")
        LARGE = "large", _("Large")

    class KeyPreset(models.TextChoices):
        LEFT = "left", _("Left hand")
        RIGHT = "right", _("Right hand")
        CUSTOM = "custom", _("Keys that I choose")

    language = models.CharField(
        _("language"), max_length=12, choices=language_choices, blank=True, default=""
    )
    theme = models.CharField(max_length=12, choices=Theme, default=Theme.SYSTEM)
    colours = models.CharField(max_length=12, choices=Colours, default=Colours.STANDARD)
    colour_1 = _colour_field(_("first colour"), palettes.STANDARD.colours[0])
    colour_2 = _colour_field(_("second colour"), palettes.STANDARD.colours[1])
    colour_3 = _colour_field(_("third colour"), palettes.STANDARD.colours[2])
    colour_name_1 = _colour_name_field(_("name of colour 1"))
    colour_name_2 = _colour_name_field(_("name of colour 2"))
    colour_name_3 = _colour_name_field(_("name of colour 3"))
    colour_marks = models.BooleanField(
        _("mark each card's colour"),
        default=False,
        help_text=_(
            "A small triangle, square or cross in the corner gives the colour without hue."
        ),
    )
    orientation = models.CharField(
        _("card orientation"), max_length=12, choices=Orientation, default=Orientation.AUTO
    )
    board_shape = models.CharField(
        _("shape of the board"), max_length=12, choices=BoardShape, default=BoardShape.AUTO
    )
    card_size = models.CharField(
        _("card size"), max_length=12, choices=CardSize, default=CardSize.LARGE
    )
    card_keys = models.BooleanField(_("pick cards with the keyboard"), default=True)
    key_preset = models.CharField(
        _("keys"), max_length=12, choices=KeyPreset, default=KeyPreset.LEFT
    )
    own_keys = models.CharField(_("my keys"), max_length=keys.MOST, blank=True, default="")
    key_labels = models.BooleanField(_("show each card's key"), default=False)
    hide_clock = models.BooleanField(_("hide the clock while I play"), default=False)
    live_split = models.BooleanField(_("show how I am doing against my best"), default=False)
    sound = models.BooleanField(_("play short sounds"), default=False)

    class Meta:
        abstract = True

    @property
    def palette(self) -> palettes.Palette:
        names = (self.colour_name_1, self.colour_name_2, self.colour_name_3)
        return self._unnamed_palette()._replace(own_names=names)

    def _unnamed_palette(self) -> palettes.Palette:
        if self.colours == self.Colours.CUSTOM:
            return palettes.custom_palette((self.colour_1, self.colour_2, self.colour_3))
        if self.colours == self.Colours.COLOUR_BLIND:
            return palettes.COLOUR_BLIND
        return palettes.STANDARD

    @property
    def has_own_keys(self) -> bool:
        return self.key_preset == self.KeyPreset.CUSTOM and bool(self.own_keys)

    @property
    def slot_keys(self) -> keys.Keys:
        """They are empty if card keys are off."""
        if not self.card_keys:
            return keys.Keys("", "", "")
        if self.has_own_keys:
            return keys.own(self.own_keys)
        return keys.RIGHT_HAND if self.key_preset == self.KeyPreset.RIGHT else keys.LEFT_HAND


PREFERENCE_FIELDS = tuple(field.name for field in Preferences._meta.fields)


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.alias(folded=Lower("username")).get(folded=(username or "").strip().lower())

    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return (email or "").strip().lower()


class User(AbstractBaseUser, PermissionsMixin, Preferences):
    """Anyone who plays. A guest is a user who cannot sign in, known only to one browser."""

    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        # A child whom a club's organiser enrolled, and who signs in with a card.
        PUPIL = "pupil"
        SIMULATED = "simulated"

    username = models.CharField(
        max_length=30,
        unique=True,
        validators=USERNAME_VALIDATORS,
        error_messages={"unique": USERNAME_TAKEN},
    )
    email = models.EmailField(blank=True)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MEMBER)
    is_private = models.BooleanField(
        _("private"),
        default=False,
        help_text=_("Stay off the leaderboards, and close your profile and reviews to others."),
    )
    is_active = models.BooleanField("active", default=True, help_text="Off while banned.")
    is_staff = models.BooleanField("staff", default=False, help_text="Can open the admin.")
    date_joined = models.DateTimeField("joined", default=timezone.now)
    # A new value signs the player out of every browser. It is empty until that is first needed.
    session_salt = models.CharField(max_length=32, blank=True, default="", editable=False)

    # A pupil's copy of `Club.language`, which a claim has no query to spare for.
    club_language = models.CharField(max_length=12, blank=True, default="", editable=False)
    # That of the browser in which they last signed in, for mail that someone else causes.
    browser_language = models.CharField(max_length=12, blank=True, default="", editable=False)
    # Whether play buttons start relaxed games. Each game that could be either sets it again.
    plays_relaxed = models.BooleanField(default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS: ClassVar[list[str]] = ["email"]

    class Meta:
        verbose_name = "player"
        constraints = (
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=USERNAME_TAKEN,
            ),
            models.CheckConstraint(
                condition=Q(kind="member") | Q(password__startswith="!", is_staff=False),  # noqa: S106
                name="only_members_sign_in",
                violation_error_message="Only members can have a password or be staff.",
            ),
            models.CheckConstraint(
                condition=~Q(kind="pupil") | Q(is_private=True, email=""),
                name="pupils_stay_private",
                violation_error_message="A pupil is always private, and has no email address.",
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.session_salt

    @property
    def chosen_language(self) -> str:
        """It is empty if the browser decides."""
        return self.language or self.club_language

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_pupil(self) -> bool:
        return self.kind == self.Kind.PUPIL

    @property
    def is_simulated(self) -> bool:
        return self.kind == self.Kind.SIMULATED

    @property
    def is_public(self) -> bool:
        """Whether others may see this player's games."""
        return self.is_active and not self.is_private

    @property
    def is_listed(self) -> bool:
        """Whether this player has a profile and a place on the leaderboards."""
        return self.is_public and not self.is_guest
