"""What happens to every request before Django's own middleware and the views."""

import logging
from collections.abc import Callable
from ipaddress import ip_address
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.common.arrival import ARRIVED_AT

logger = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def stamp_arrival(get_response: Handler) -> Handler:
    """Note the time first, so that no wait for the database is charged to the player.

    `serve` has noted it earlier still.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault(ARRIVED_AT, timezone.now())
        return get_response(request)

    return middleware


def trust_proxy(get_response: Handler) -> Handler:
    """Believe forwarded headers from TERCET_TRUSTED_PROXY alone. Nothing else reads them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        scheme = meta.get("HTTP_X_FORWARDED_PROTO")
        if _is_trusted(meta.get("REMOTE_ADDR", "")):
            if scheme in {"http", "https"}:
                meta["wsgi.url_scheme"] = scheme
            meta["REMOTE_ADDR"] = _client(meta.get("HTTP_X_FORWARDED_FOR", ""), meta["REMOTE_ADDR"])
        elif scheme == "https" and settings.SECURE_SSL_REDIRECT:
            logger.warning(
                "Ignored the forwarded headers from %s. If that is your proxy, name it in "
                "TERCET_TRUSTED_PROXY.",
                meta.get("REMOTE_ADDR"),
            )
        return get_response(request)

    return middleware


def _is_trusted(address: str) -> bool:
    try:
        # A socket that listens for both families reports an IPv4 peer in this form.
        peer = ip_address(address.removeprefix("::ffff:"))
    except ValueError:
        return False
    return any(peer in network for network in settings.TERCET_TRUSTED_PROXY)


def _client(forwarded_for: str, peer: str) -> str:
    """The last hop that is not ours: all before it is whatever the client chose to send."""
    for hop in reversed(forwarded_for.split(",")):
        try:
            peer = str(ip_address(hop.strip()))
        except ValueError:
            break
        if not _is_trusted(peer):
            break
    return peer


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_debug_page = settings.DEBUG and response.status_code >= 400
        if not is_debug_page:
            response.headers["Content-Security-Policy"] = POLICY
        return response

    return middleware
