"""A pupil's account is looked after by their club's organisers."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext

from accounts.models import User

View = Callable[..., HttpResponseBase]


def not_for_pupils(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if isinstance(request.user, User) and request.user.is_pupil:
            raise PermissionDenied(
                gettext(
                    "Pupils sign in with a card, and have no password or email. "
                    "Ask your teacher to change or delete your account."
                )
            )
        return view(request, **route)

    return guarded
