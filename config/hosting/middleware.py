"""What happens to every request before Django's own middleware and the views."""

from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.common.requests import ARRIVED_AT

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def stamp_arrival(get_response: Handler) -> Handler:
    """Note the time first, so that no wait for the database is charged to the player.

    `serve`, or a proxy, may have noted it earlier still.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault(ARRIVED_AT, timezone.now())
        return get_response(request)

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_debug_page = settings.DEBUG and response.status_code >= 400
        if not is_debug_page:
            response.headers["Content-Security-Policy"] = POLICY
        return response

    return middleware
