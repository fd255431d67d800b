from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.test import Client
from django.utils import timezone

from accounts.limits import LIMITS, Limit
from config.common.requests import ARRIVED_AT, arrival_of
from config.environment import Site
from config.hosting.proxies import note_origin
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
        (PROXIES, "10.0.0.1", "192.0.2.1:4711, 10.0.0.2:80", "192.0.2.1", True),
        (PROXIES, "10.0.0.1", "[2001:DB8::1]:4711", "2001:db8::1", True),
        (PROXIES, "10.0.0.1", '"[2001:db8::1]"', "2001:db8::1", True),
        (PROXIES, "10.0.0.1", "192.0.2.1,::FFFF:A00:2,", "192.0.2.1", True),
        ([ip_network("127.0.0.1")], "", "192.0.2.1", "192.0.2.1", True),
        (PROXIES, "", "192.0.2.1", "127.0.0.1", False),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(
    rf, settings, trusted, peer, forwarded_for, client, is_secure
):
    settings.TERCET_TRUSTED_PROXY = trusted
    headers = {"X-Forwarded-For": forwarded_for, "X-Forwarded-Proto": "https"}
    request = rf.get("/", headers=headers, REMOTE_ADDR=peer)
    note_origin(request.environ)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, is_secure)


def test_a_forwarded_address_does_not_escape_a_limit(db, monkeypatch):
    monkeypatch.setitem(LIMITS, "guest", Limit(1, minutes=1))
    for address, status in (("192.0.2.1", 302), ("192.0.2.2", 429)):
        read(Client().post("/games/new/", headers={"X-Forwarded-For": address}), status)


def test_ipv4_visitors_of_an_ipv6_socket_each_have_their_own_limit(db, monkeypatch):
    monkeypatch.setitem(LIMITS, "guest", Limit(1, minutes=1))
    for peer, status in (("::ffff:192.0.2.1", 302), ("::ffff:192.0.2.2", 302), ("192.0.2.1", 429)):
        read(Client(REMOTE_ADDR=peer).post("/games/new/"), status)


@pytest.fixture
def through_proxy(rf, settings):
    settings.TERCET_TRUSTED_PROXY = PROXIES

    def send(headers, peer="10.0.0.1", **meta):
        request = rf.get("/", headers=headers, REMOTE_ADDR=peer, **meta)
        note_origin(request.environ)
        return request

    return send


@pytest.mark.parametrize(
    ("scheme", "is_secure"),
    [("https, https", True), ("https,http", True), ("HTTPS", True), ("http, https", False)],
)
def test_the_scheme_is_the_one_that_the_first_proxy_saw(through_proxy, scheme, is_secure):
    assert through_proxy({"X-Forwarded-Proto": scheme}).is_secure() == is_secure


def test_a_proxy_that_names_no_scheme_is_named_in_the_log(through_proxy, settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    assert not through_proxy({"Forwarded": "proto=https"}).is_secure()
    assert "10.0.0.1 sent no X-Forwarded-Proto" in caplog.text


@pytest.mark.parametrize(
    ("peer", "host", "forwarded_host", "expected"),
    [
        ("10.0.0.1", "Example.ORG", "", "example.org:8443"),
        ("10.0.0.1", "127.0.0.1:8000", "example.org:8443, inner", "example.org:8443"),
        ("10.0.0.1", "127.0.0.1:8000", "other.example.org", "127.0.0.1:8000"),
        ("192.0.2.1", "127.0.0.1:8000", "example.org", "127.0.0.1:8000"),
    ],
)
def test_the_sites_address_survives_a_proxy_that_rewrites_the_host(
    through_proxy, settings, peer, host, forwarded_host, expected
):
    settings.TERCET_SITE = Site("https://example.org:8443", "example.org", is_https=True)
    request = through_proxy({"Host": host, "X-Forwarded-Host": forwarded_host}, peer)
    assert request.META["HTTP_HOST"] == expected


@pytest.mark.parametrize(
    ("peer", "path", "status"),
    [("10.0.0.1", "/healthz", 200), ("10.0.0.1", "/", 400), ("192.0.2.1", "/healthz", 400)],
)
def test_a_balancer_may_probe_a_machine_by_its_address(db, settings, peer, path, status):
    settings.TERCET_TRUSTED_PROXY = PROXIES
    reply = Client(REMOTE_ADDR=peer).get(path, headers={"Host": "10.0.0.11:8001"})
    assert reply.status_code == status


# The stopped clock reads 1773230400.
EARLIER = "t=1773230397.500"


def queued_ms(request):
    return (timezone.now() - arrival_of(request)) / timedelta(milliseconds=1)


@pytest.mark.parametrize(
    ("stamp", "expected_ms", "is_logged"),
    [
        (EARLIER, 2500, False),
        ("1773230397500", 2500, False),
        ("t=1773230397500000", 2500, False),
        ("T=1773230397500000000", 2500, False),
        (f"t=1773230390.000, {EARLIER}", 2500, False),
        ("t=1773230340.000", 60_000, False),
        ("", 0, False),
        ("t=1773230400.200", 0, False),
        ("t=1773230339.999", 0, True),
        ("t=9999999999.999", 0, True),
        ("t=1773230397", 0, True),
        ("t=nan", 0, True),
        ("9" * 400, 0, True),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_plausible_request_start_is_the_arrival(
    through_proxy, settings, clock, caplog, stamp, expected_ms, is_logged
):
    settings.TERCET_TRUST_REQUEST_START = True
    assert queued_ms(through_proxy({"X-Request-Start": stamp})) == expected_ms
    assert ("X-Request-Start" in caplog.text) == is_logged


def test_a_players_own_request_start_buys_no_time(through_proxy, settings, clock):
    headers = {"X-Request-Start": EARLIER}
    assert queued_ms(through_proxy(headers)) == 0
    settings.TERCET_TRUST_REQUEST_START = True
    assert queued_ms(through_proxy(headers, "192.0.2.1")) == 0
    assert queued_ms(through_proxy(headers, **{ARRIVED_AT: timezone.now()})) == 0
