from ipaddress import ip_network

import pytest
from django.test import Client

from config.hosting.middleware import trust_proxy
from tests.games.views.markup import read

PROXIES = [ip_network("10.0.0.0/24")]


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded_for", "client", "is_secure"),
    [
        ([], "10.0.0.1", "192.0.2.1", "10.0.0.1", False),
        (PROXIES, "10.0.1.1", "192.0.2.1", "10.0.1.1", False),
        (PROXIES, "10.0.0.1", "192.0.2.1", "192.0.2.1", True),
        (PROXIES, "::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1", True),
        (PROXIES, "10.0.0.1", "192.0.2.66, 192.0.2.1, 10.0.0.2", "192.0.2.1", True),
        (PROXIES, "10.0.0.1", "2001:db8::1", "2001:db8::1", True),
        (PROXIES, "10.0.0.1", "192.0.2.66, unknown", "10.0.0.1", True),
        (PROXIES, "10.0.0.1", "", "10.0.0.1", True),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(
    rf, settings, trusted, peer, forwarded_for, client, is_secure
):
    settings.TERCET_TRUSTED_PROXY = trusted
    headers = {"X-Forwarded-For": forwarded_for, "X-Forwarded-Proto": "https"}
    request = trust_proxy(lambda request: request)(rf.get("/", headers=headers, REMOTE_ADDR=peer))
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, is_secure)


def test_a_forwarded_address_does_not_escape_a_limit(db, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"guest": "1/m/ip"}
    for address, status in (("192.0.2.1", 302), ("192.0.2.2", 429)):
        read(Client().post("/games/new/", headers={"X-Forwarded-For": address}), status)
