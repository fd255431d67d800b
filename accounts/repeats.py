"""Knows a form that a browser sends for the second time, as after a double click.

The browser drops the first reply with its cookies, so the second must end as the first did.
"""

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import User

REMEMBERED_S = 120


def _key(request: HttpRequest) -> str:
    # The CSRF cookie tells browsers apart, and outlives the session that a sign-in replaces.
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    form = repr((browser, request.path, request.POST.urlencode()))
    return f"form:{salted_hmac(__name__, form, algorithm='sha256').hexdigest()}"


def remember(request: HttpRequest, user: User) -> None:
    """Note that this form was accepted for this account."""
    cache.set(_key(request), user.pk, REMEMBERED_S)


def account_id(request: HttpRequest) -> int | None:
    """The account for which this very form was accepted a moment ago."""
    return cache.get(_key(request)) if request.method == "POST" else None


def account(request: HttpRequest) -> User | None:
    """As `account_id`, unless it has since been banned or deleted."""
    pk = account_id(request)
    return User.objects.filter(pk=pk, is_active=True).first() if pk else None


def account_with_new_password(request: HttpRequest) -> User | None:
    """As `account`, if the password that the form chose is in force."""
    user = account(request)
    return user if user and user.check_password(request.POST["password1"]) else None


def same_notes(request: HttpRequest, notes: list[str]) -> list[str]:
    """These notes for the player or, if there are none, those that this form had a moment ago."""
    key = f"{_key(request)}:notes"
    if notes:
        cache.set(key, notes, REMEMBERED_S)
    return notes or cache.get(key, [])
