from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from accounts.models import User
from games.models import Game
from games.signals import guest_joining

from .occasion import Daily
from .services import remove_disguises, unrank_attempts


@receiver(pre_save, sender=Game)
def name_the_occasion(instance: Game, **kwargs: Any) -> None:
    """A dump or a script from a release without occasions marks a Daily by its date alone."""
    if instance.daily_date:
        instance.occasion = Daily.key


@receiver(guest_joining)
def on_guest_joining(guest: User, **kwargs: Any) -> None:
    unrank_attempts(guest)
    remove_disguises(guest)
