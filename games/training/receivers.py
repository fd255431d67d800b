from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.signals import guest_joining


@receiver(guest_joining)
def take_slow_boards_along(guest: User, member: User, **kwargs: Any) -> None:
    guest.slow_boards.update(player=member)
