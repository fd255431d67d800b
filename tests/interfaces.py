"""Made-up network interfaces, so that no test depends on the machine's own."""

import socket
from dataclasses import dataclass
from types import SimpleNamespace

import psutil
from django.core.cache import caches


@dataclass
class Interface:
    addresses: list
    received: int
    is_up: bool = True


def pretend_laptop(monkeypatch):
    interfaces = {
        "lo": Interface(["127.0.0.1", "::1"], received=900),
        "wifi": Interface(["fe80::1%wifi", "192.168.1.20", "2001:db8::20"], received=500),
    }

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    def answer(function, describe):
        monkeypatch.setattr(
            psutil, function, lambda **_: {name: describe(one) for name, one in interfaces.items()}
        )

    answer("net_if_addrs", lambda one: [entry(address) for address in one.addresses])
    answer("net_if_stats", lambda one: SimpleNamespace(isup=one.is_up))
    answer("net_io_counters", lambda one: SimpleNamespace(bytes_recv=one.received))
    caches["local"].clear()
    return interfaces
