from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import invitation_wanted, player_leaving

from .invitations import is_invited
from .services import succession


@receiver(invitation_wanted)
def admit_by_link(request: HttpRequest, **kwargs: Any) -> bool:
    return is_invited(request)


@receiver(player_leaving)
def leave_clubs(player_id: int, **kwargs: Any) -> None:
    succession.leave_every_club(player_id)


@receiver(post_save, sender=User)
def keep_clubs_organised(
    instance: User, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    """An unban counts too, since it may bring a member back to a club whose organiser is banned."""
    if not instance.is_active or "is_active" in (update_fields or ()):
        for club in succession.clubs_of(instance.pk):
            succession.find_organiser(club)
