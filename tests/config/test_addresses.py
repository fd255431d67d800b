import socket

import pytest

from config.common.addresses import network_hosts, public_url
from config.environment import Site
from tests.interfaces import Interface


@pytest.fixture
def link_for(rf):
    return lambda host: public_url(rf.get("/", headers={"Host": host}, SERVER_PORT=8000), "/a/")


@pytest.mark.parametrize(
    "host",
    ["localhost", "LOCALHOST.", "club.localhost", "127.0.0.1", "127.0.1.1", "[::1]", "0.0.0.0"],
)
def test_a_browser_on_the_server_itself_gets_links_for_the_network(
    served_to_the_network, link_for, host
):
    assert link_for(f"{host}:8000") == "http://192.168.1.20:8000/a/"


@pytest.mark.parametrize("host", ["10.1.2.3:8000", "club-laptop.local:8000", "notlocalhost"])
def test_an_address_that_already_crosses_the_network_is_kept(served_to_the_network, link_for, host):
    assert link_for(host) == f"http://{host}/a/"


@pytest.mark.parametrize("host", ["localhost:8000", "10.1.2.3:8000"])
def test_the_site_s_own_address_wins(served_to_the_network, link_for, settings, host):
    settings.TERCET_SITE = Site("https://example.org", "example.org", is_https=True)
    assert link_for(host) == "https://example.org/a/"


def test_a_server_on_loopback_offers_no_address_that_it_does_not_answer(interfaces, link_for):
    assert link_for("localhost:8000") == "http://localhost:8000/a/"


def test_a_network_that_is_joined_later_is_noticed(
    served_to_the_network, interfaces, link_for, clock
):
    interfaces["wifi"].is_up = False
    assert link_for("localhost:8000") == "http://localhost:8000/a/"
    interfaces["wifi"].is_up = True
    clock.advance(seconds=6)
    assert link_for("localhost:8000") == "http://192.168.1.20:8000/a/"


def test_the_busiest_interface_comes_first_and_useless_ones_are_left_out(interfaces):
    interfaces["vpn"] = Interface(["10.8.0.2"], received=400)
    interfaces["cable"] = Interface(["172.16.4.9"], received=600)
    interfaces["unplugged"] = Interface(["10.0.0.7"], received=700, is_up=False)
    interfaces["unconfigured"] = Interface(["169.254.3.3"], received=800)
    ipv4 = ["172.16.4.9", "192.168.1.20", "10.8.0.2"]
    assert network_hosts(socket.AF_INET) == ipv4
    assert network_hosts(socket.AF_INET6) == [*ipv4, "[2001:db8::20]"]
