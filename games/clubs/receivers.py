from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import Effect, deletion_considered, invitation_wanted, player_retiring

from .invitations import is_invited
from .services import succession
from .services.locks import note_change_to


@receiver(invitation_wanted)
def admit_by_link(request: HttpRequest, **kwargs: Any) -> bool:
    return is_invited(request)


@receiver(deletion_considered)
def say_what_becomes_of_clubs(player_id: int, **kwargs: Any) -> list[Effect]:
    return succession.effects_of_deletion(player_id)


@receiver(player_retiring)
def leave_clubs(player_id: int, **kwargs: Any) -> None:
    succession.leave_every_club(player_id)


@receiver(post_save, sender=User)
def follow_changes_to_accounts(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if "is_active" in (update_fields or ()):
        succession.follow_ban_or_unban(instance)
    if not created and (update_fields is None or update_fields & {"username", "is_active"}):
        note_change_to(instance.pk)
