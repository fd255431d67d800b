from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import player_leaving
from games.services.guests import guest_joining

from . import services


@receiver(guest_joining)
def take_challenges_along(guest: User, member: User, **kwargs: Any) -> None:
    services.hand_over(guest, member)


@receiver(player_leaving)
def leave_challenges_behind(player_id: int, **kwargs: Any) -> None:
    services.forget_maker(player_id)
