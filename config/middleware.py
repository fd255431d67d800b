"""What happens to every request before Django's own middleware and the views."""

import logging
from collections.abc import Callable
from ipaddress import ip_address
from typing import TypeAlias

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils import timezone

from config.errors import error_page

logger = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

ARRIVED_AT = "tercet.arrived_at"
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
        return any(ip_address(address) in network for network in settings.TERCET_TRUSTED_PROXY)
    except ValueError:
        return False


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


def screen_request(get_response: Handler) -> Handler:
    """Turn away, with the reason, what no view should have to think about."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _refusal(request) or get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            message = f"This address takes only {response['Allow']} requests."
            response.content = error_page(request, 405, message).content
            del response["Content-Length"]
        return response

    return middleware


def _refusal(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        logger.warning(
            "Refused a request for the host %r. To serve that name, set TERCET_SITE_URL.",
            request.headers.get("Host", "")[:100],
        )
        return error_page(request, 400, "This site is not set up to answer to that address.")

    length, limit = request.META.get("CONTENT_LENGTH") or "0", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not length.isdecimal():
        return error_page(request, 400, "The request's Content-Length is not a number.")
    if len(length) > 18 or int(length) > limit:
        return error_page(request, 413, f"A request can be {limit // 1024} KB at most.")

    # PostgreSQL cannot compare a string that holds a NUL, so one must never reach a query.
    values = [request.path]
    for parameters in (request.GET, request.POST):
        values += [text for name, texts in parameters.lists() for text in (name, *texts)]
    if any("\0" in value for value in values):
        return error_page(request, 400, "The request holds a NUL character, which no value may.")
    return None
