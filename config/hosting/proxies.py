"""Who sent a request, to which address, and when, even if a proxy stands between."""

import logging
import re
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port
from django.utils import timezone

from config.common.requests import ARRIVED_AT

logger = logging.getLogger(__name__)

LONGEST_QUEUE = timedelta(seconds=60)
# Some balancers add the visitor's port, and then put an IPv6 address in brackets.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")
# Whole seconds since 1970 take ten digits. Any more are a fraction, whatever the proxy's unit.
_REQUEST_START = re.compile(r"(?:t=)?(\d{10})\.?(\d{3,9})", re.ASCII | re.IGNORECASE)


def note_origin(environ: dict[str, Any], **signal: Any) -> None:
    """For `request_started`. Only this reads forwarded headers, and only a trusted proxy's."""
    # A peer on a Unix socket has no address, and is on this machine.
    address = _address(environ.get("REMOTE_ADDR") or "127.0.0.1")
    peer = environ["REMOTE_ADDR"] = str(address or environ["REMOTE_ADDR"])
    if not _is_trusted(address):
        if settings.SECURE_SSL_REDIRECT and _scheme(environ) == "https":
            logger.warning(
                "Ignored the forwarded headers from %s. If that is your proxy, name it in "
                "TERCET_TRUSTED_PROXY.",
                peer,
            )
    elif environ.get("PATH_INFO") == "/healthz":
        # A balancer's probe names the machine that it asks, and many cannot do otherwise.
        environ["HTTP_HOST"] = "localhost"
    else:
        environ["REMOTE_ADDR"] = _client(_values(environ, "HTTP_X_FORWARDED_FOR"), peer)
        _take_scheme(environ, peer)
        _take_host(environ)
        _take_arrival(environ)
    # No wait for the database is charged to the player. `serve` or a proxy may have been earlier.
    environ.setdefault(ARRIVED_AT, timezone.now())


def _values(environ: dict[str, Any], header: str) -> list[str]:
    """Each proxy in a chain may add a value, or repeat the header, which comes to the same."""
    return [value for part in environ.get(header, "").split(",") if (value := part.strip(' \t"'))]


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


def _scheme(environ: dict[str, Any]) -> str:
    """The first proxy is the one that the browser spoke to."""
    return next(iter(_values(environ, "HTTP_X_FORWARDED_PROTO")), "").lower()


def _take_scheme(environ: dict[str, Any], peer: str) -> None:
    if (scheme := _scheme(environ)) in {"http", "https"}:
        environ["wsgi.url_scheme"] = scheme
    elif settings.SECURE_SSL_REDIRECT:
        logger.warning(
            "The proxy at %s sent no X-Forwarded-Proto of http or https, so its visitors are "
            "redirected for ever.",
            peer,
        )


def _take_host(environ: dict[str, Any]) -> None:
    """Some proxies drop the port from Host, or move the name to X-Forwarded-Host."""
    hosts = [*_values(environ, "HTTP_HOST"), *_values(environ, "HTTP_X_FORWARDED_HOST")]
    site = settings.TERCET_SITE
    if site and any(split_domain_port(host)[0] == site.host for host in hosts):
        environ["HTTP_HOST"] = site.origin.partition("://")[2]


def _take_arrival(environ: dict[str, Any]) -> None:
    """Most proxies pass on a player's own X-Request-Start, so the host must vouch for theirs."""
    stamps = _values(environ, "HTTP_X_REQUEST_START")
    if not (settings.TERCET_TRUST_REQUEST_START and stamps):
        return
    now = timezone.now()
    match = _REQUEST_START.fullmatch(stamps[-1])
    moment = match and datetime.fromtimestamp(float(f"{match[1]}.{match[2]}"), UTC)
    if moment and abs(now - moment) <= LONGEST_QUEUE:
        # `serve` has no queue before its own stamp, which therefore stands.
        environ.setdefault(ARRIVED_AT, min(moment, now))
    else:
        logger.warning(
            "Ignored the X-Request-Start %r. Check the proxy's format and clock.", stamps[-1][:40]
        )
