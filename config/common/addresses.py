"""The site's address as another device must write it, for links, cards and QR codes."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest

# A laptop may join a network after the server starts, or move to another.
_REMEMBER_S = 5


def public_url(request: HttpRequest, path: str) -> str:
    """The whole address of `path`. It is local only if the site has no other."""
    if settings.TERCET_SITE:
        return f"{settings.TERCET_SITE.origin}{path}"
    asked = f"{request.scheme}://{request.get_host()}"
    family = settings.TERCET_NETWORK_FAMILY
    if family and is_local(asked):
        hosts = caches["local"].get_or_set(
            f"network-hosts-{family}", lambda: network_hosts(family), _REMEMBER_S
        )
        if hosts:
            return f"http://{hosts[0]}:{request.get_port()}{path}"
    return f"{asked}{path}"


def is_local(url: str) -> bool:
    """Whether `url` leads each device to itself."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def network_hosts(family: socket.AddressFamily) -> list[str]:
    """This machine's addresses on its networks, as a URL writes them, with the likeliest first.

    The busiest interface is the likeliest, because what a VPN or a virtual machine receives has
    usually come through the real one too. A server on IPv6 takes IPv4 as well, which comes first
    because more devices have it.
    """
    interfaces, states = psutil.net_if_addrs(), psutil.net_if_stats()
    traffic = psutil.net_io_counters(pernic=True)
    connected = [name for name in traffic if name in states and states[name].isup]
    addresses = [
        ip_address(entry.address)
        for name in sorted(connected, key=lambda name: -traffic[name].bytes_recv)
        for entry in interfaces.get(name, [])
        if entry.family in {socket.AF_INET, family}
    ]
    return [
        f"[{address}]" if address.version == 6 else str(address)
        for address in sorted(addresses, key=lambda address: address.version)
        if not (address.is_loopback or address.is_link_local)
    ]
