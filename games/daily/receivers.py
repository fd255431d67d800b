from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from games.models import Game

from .occasion import Daily


@receiver(pre_save, sender=Game)
def name_the_occasion(instance: Game, **kwargs: Any) -> None:
    """A dump or a script from a release without occasions marks a Daily by its date alone."""
    if instance.daily_date:
        instance.occasion = Daily.key
