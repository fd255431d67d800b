"""A cookie that changes whenever a pupil comes to a browser or leaves it.

Each page notes the value that it was drawn with, so that site.js can leave a page which was the
last person's. While a pupil is signed in, the value ends with the number of their card. That
outlasts the session, so they can be told when it is the card's end that signed them out.
"""

import re
import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

_COOKIE = "tercet_handover"
_PENDING = "tercet.handover"


def note(request: HttpRequest, card_number: int | None = None) -> None:
    request.META[_PENDING] = secrets.token_hex(8) + (f"_{card_number}" if card_number else "")


def mark(request: HttpRequest) -> str:
    """What the cookie holds once this request is answered."""
    return str(request.META.get(_PENDING) or request.COOKIES.get(_COOKIE, ""))


def card_in_use(request: HttpRequest) -> int | None:
    """The number of the card that signed this browser in, unless someone has signed out since."""
    found = re.fullmatch(r"\w+_(\d{1,18})", mark(request), re.ASCII)
    return int(found[1]) if found else None


def send(request: HttpRequest, response: HttpResponse) -> None:
    if _PENDING in request.META:
        response.set_cookie(
            _COOKIE,
            mark(request),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
    # In a browser that pupils share, Back must ask the server whose page it is now.
    if mark(request) and not response.has_header("Cache-Control"):
        add_never_cache_headers(response)
