"""What follows from signing out and from a ban."""

import secrets
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.players import forget_guest
from accounts.session_middleware import SIGNED_OUT


@receiver(user_logged_out)
def leave_nothing_for_the_next_visitor(request: HttpRequest, **kwargs: Any) -> None:
    request.META[SIGNED_OUT] = True
    forget_guest(request)


@receiver(post_save, sender=User)
def end_banned_players_sessions(
    instance: User, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    """An unban ends them too, since a ban that an older release stored has left them alone."""
    if not instance.is_active or "is_active" in (update_fields or ()):
        instance.session_salt = secrets.token_hex(16)
        User.objects.filter(pk=instance.pk).update(session_salt=instance.session_salt)
