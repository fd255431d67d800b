"""What a proxy says about a request: who sent it, to which address, and when."""

import logging
import re
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils import timezone

from config.common.requests import ARRIVED_AT
from config.hosting.middleware import Handler

logger = logging.getLogger(__name__)

LONGEST_QUEUE = timedelta(seconds=60)
_HEALTH_CHECK = "/healthz"
# Some balancers add the visitor's port, and then put an IPv6 address in brackets.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")
# Whole seconds since 1970 take ten digits. Any more are a fraction, whatever the proxy's unit.
_REQUEST_START = re.compile(r"(?:t=)?(\d{10})\.?(\d{3,9})", re.ASCII | re.IGNORECASE)


def trust_proxy(get_response: Handler) -> Handler:
    """Believe forwarded headers from TERCET_TRUSTED_PROXY alone. Nothing else reads them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        # A peer on a Unix socket has no address, and is on this machine.
        address = _address(meta.get("REMOTE_ADDR") or "127.0.0.1")
        peer = meta["REMOTE_ADDR"] = str(address or meta["REMOTE_ADDR"])
        if _is_trusted(address):
            meta["REMOTE_ADDR"] = _client(_values(meta, "HTTP_X_FORWARDED_FOR"), peer)
            if request.path == _HEALTH_CHECK:
                # A balancer's probe names the machine that it asks, and many cannot do otherwise.
                meta["HTTP_HOST"] = "localhost"
            else:
                _take_scheme(meta, peer)
                _take_host(meta)
                _take_arrival(meta)
        elif _scheme(meta) == "https" and settings.SECURE_SSL_REDIRECT:
            logger.warning(
                "Ignored the forwarded headers from %s. If that is your proxy, name it in "
                "TERCET_TRUSTED_PROXY.",
                peer,
            )
        return get_response(request)

    return middleware


def _values(meta: dict[str, Any], header: str) -> list[str]:
    """Each proxy in a chain may add a value, or repeat the header, which comes to the same."""
    return [value for part in meta.get(header, "").split(",") if (value := part.strip(' \t"'))]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    # A socket that listens for both families reports an IPv4 peer as an IPv6 one. Limits count
    # IPv6 by network, so in that form every IPv4 visitor would share one count.
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in one for one in settings.TERCET_TRUSTED_PROXY)


def _client(hops: list[str], peer: str) -> str:
    """The last hop that is not ours: all before it is whatever the client chose to send."""
    for hop in reversed(hops):
        if address := _address(hop):
            peer = str(address)
        if not _is_trusted(address):
            break
    return peer


def _scheme(meta: dict[str, Any]) -> str:
    """The first proxy is the one that the browser spoke to."""
    return next(iter(_values(meta, "HTTP_X_FORWARDED_PROTO")), "").lower()


def _take_scheme(meta: dict[str, Any], peer: str) -> None:
    if (scheme := _scheme(meta)) in {"http", "https"}:
        meta["wsgi.url_scheme"] = scheme
    elif settings.SECURE_SSL_REDIRECT:
        logger.warning(
            "The proxy at %s sent no X-Forwarded-Proto of http or https, so its visitors are "
            "redirected for ever.",
            peer,
        )


def _take_host(meta: dict[str, Any]) -> None:
    """Some proxies drop the port from Host, or move the name to X-Forwarded-Host."""
    hosts = [*_values(meta, "HTTP_HOST"), *_values(meta, "HTTP_X_FORWARDED_HOST")]
    site = settings.TERCET_SITE
    if site and any(split_domain_port(host)[0] == site.host for host in hosts):
        meta["HTTP_HOST"] = site.origin.partition("://")[2]


def _take_arrival(meta: dict[str, Any]) -> None:
    """Most proxies pass on a player's own X-Request-Start, so the host must vouch for theirs."""
    stamps = _values(meta, "HTTP_X_REQUEST_START")
    if not (settings.TERCET_TRUST_REQUEST_START and stamps):
        return
    now = timezone.now()
    moment = _moment(stamps[-1])
    if moment and abs(now - moment) <= LONGEST_QUEUE:
        # `serve` has no queue before its own stamp, which therefore stands.
        meta.setdefault(ARRIVED_AT, min(moment, now))
    else:
        logger.warning(
            "Ignored the X-Request-Start %r. Check the proxy's format and clock.", stamps[-1][:40]
        )


def _moment(stamp: str) -> datetime | None:
    match = _REQUEST_START.fullmatch(stamp)
    return match and datetime.fromtimestamp(float(f"{match[1]}.{match[2]}"), UTC)
