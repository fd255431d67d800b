"""How often a visitor may try something. docs/hosts/settings.md lists the limits for hosts.

Each function takes limits by name, with whom to count: `take(guest=network_of(request))`.
"""

from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from time import time
from typing import Any, NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from accounts.locks import locked_keys

View = Callable[..., HttpResponseBase]


class Limit(NamedTuple):
    most: int
    minutes: int


# Those for a network address leave room for a class of 40 that shares one.
LIMITS = {
    "guest": Limit(200, minutes=10),
    "sign_up": Limit(200, minutes=10),
    "sign_in": Limit(200, minutes=1),
    "wrong_password_for_name": Limit(5, minutes=5),
    "wrong_password_from_network": Limit(100, minutes=5),
    "reset_for_email": Limit(5, minutes=1),
    "reset_from_network": Limit(20, minutes=1),
    "reset_by_link": Limit(20, minutes=1),
    "change_password": Limit(5, minutes=1),
    "change_email": Limit(10, minutes=1),
    "reauthenticate": Limit(10, minutes=1),
    "download": Limit(3, minutes=5),
    "mail": Limit(3, minutes=3),
    # Every browser in a class can reach its own limit within that of the network address.
    "wrong_code_in_browser": Limit(20, minutes=5),
    "wrong_code_from_network": Limit(1000, minutes=5),
    "wrong_card_in_browser": Limit(10, minutes=5),
    "wrong_card_from_network": Limit(500, minutes=5),
}


def network_of(request: HttpRequest) -> str:
    """The visitor's network address. In IPv6, one household has a whole /64."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def account_of(request: HttpRequest) -> str:
    return str(request.user.pk or network_of(request))


def is_reached(**counted: str) -> bool:
    """Whether any of these limits has no try left."""
    return settings.TERCET_RATE_LIMITS and any(
        len(_tries(name, who)) >= LIMITS[name].most for name, who in counted.items()
    )


def take(**counted: str) -> bool:
    """Count a try against all of these limits or, if one is reached, against none."""
    if not settings.TERCET_RATE_LIMITS:
        return True
    with locked_keys(*map(_key, counted, counted.values())):
        if is_reached(**counted):
            return False
        for name, who in counted.items():
            _store(name, who, [*_tries(name, who), time()])
    return True


def give_back(**counted: str) -> None:
    """Undo a `take`, for a try that turned out not to count."""
    with locked_keys(*map(_key, counted, counted.values())):
        for name, who in counted.items():
            if tries := _tries(name, who):
                _store(name, who, tries[:-1])


def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)


def limited(view: View, name: str, per: Callable[[HttpRequest], str] = network_of) -> View:
    """Each POST to the view is a try."""

    @wraps(view)
    def counting(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if request.method not in {"GET", "HEAD"} and not take(**{name: per(request)}):
            return too_many(request)
        return view(request, **route)

    return counting


def _key(name: str, who: str) -> str:
    return f"{name}:{who}"


def _tries(name: str, who: str) -> list[float]:
    since = time() - LIMITS[name].minutes * 60
    return [moment for moment in cache.get(_key(name, who), []) if moment > since]


def _store(name: str, who: str, tries: list[float]) -> None:
    cache.set(_key(name, who), tries, LIMITS[name].minutes * 60)
