"""What follows from signing in or out, and from a ban."""

import secrets
from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation

from accounts import handover
from accounts.languages import switch_to_language_of
from accounts.middleware import SIGNED_OUT
from accounts.models import User
from accounts.players import forget_guest


@receiver(user_logged_out)
def leave_nothing_for_the_next_visitor(request: HttpRequest, **kwargs: Any) -> None:
    request.META[SIGNED_OUT] = True
    forget_guest(request)


@receiver([user_logged_in, user_logged_out])
def note_a_change_of_pupil(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if (user and user.is_pupil) or handover.card_in_use(request):
        handover.note(request)


@receiver(user_logged_in)
def take_up_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Note the browser's language, and greet the player in their own."""
    language = translation.get_language_from_request(request)
    if user.browser_language != language:
        user.browser_language = language
        User.objects.filter(pk=user.pk).update(browser_language=language)
    switch_to_language_of(request, user)


@receiver(post_save, sender=User)
def end_banned_players_sessions(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        instance.session_salt = secrets.token_hex(16)
        User.objects.filter(pk=instance.pk).update(session_salt=instance.session_salt)
