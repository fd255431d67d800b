"""A signed cookie that names the browser's guest, and outlasts whatever becomes of the session.

It holds the guest's random username, since a key can go to someone else after a restore.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.models import User

# Where a request notes the username for its response to send, or None to remove the cookie.
_PENDING = "tercet.guest_cookie"


def _name() -> str:
    """Cookies ignore ports, so each Tercet on a host needs a name of its own."""
    return f"tercet_guest_{salted_hmac('guest cookie', '', algorithm='sha256').hexdigest()[:8]}"


def read(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(_name(), default=None, max_age=settings.SESSION_COOKIE_AGE)


def give(request: HttpRequest, guest: User) -> None:
    request.META[_PENDING] = guest.username


def remove(request: HttpRequest) -> None:
    request.META[_PENDING] = None


def send(request: HttpRequest, response: HttpResponse) -> None:
    """Carry out the request's last `give` or `remove`."""
    if username := request.META.get(_PENDING):
        response.set_signed_cookie(
            _name(),
            username,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif _PENDING in request.META and _name() in request.COOKIES:
        response.delete_cookie(_name(), samesite="Lax")
