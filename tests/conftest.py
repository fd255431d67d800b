import gc
import os
import socket
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
import time_machine
from hypothesis import settings as hypothesis_settings

from tests import playing
from tests.factories import UserFactory
from tests.interfaces import pretend_laptop

pytest_plugins = ["tests.sweeps"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    # A test often waits for a browser or a server, and a spare worker uses the core meanwhile.
    return os.cpu_count() + 1


def pytest_itemcollected(item):
    # A group stays with one worker, so the servers that a file's tests share start once.
    if item.get_closest_marker("hosting"):
        item.add_marker(pytest.mark.xdist_group(item.path.stem))


def pytest_collection_modifyitems(items):
    # Groups take longest. If one came last, the other workers would stand idle.
    items.sort(key=lambda item: item.get_closest_marker("hosting") is None)


def pytest_sessionstart():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    # What is loaded by now stays to the end, so the garbage collector need not keep walking it.
    gc.freeze()


@pytest.fixture(autouse=True)
def seeded_deals():
    playing.chance.seed(2026)
    # The site makes some deals by itself, such as a Daily's.
    deals = Random(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.randbelow", deals.randrange)
        patch.setattr("secrets.randbits", deals.getrandbits)
        yield


class Clock:
    def __init__(self, traveller):
        self.move_to = traveller.move_to
        self._shift = traveller.shift

    def advance(self, ms=0, **longer):
        self._shift(timedelta(milliseconds=ms, **longer))


@pytest.fixture
def clock():
    """A stopped clock, at noon UTC on Wednesday 11 March 2026."""
    with time_machine.travel(datetime(2026, 3, 11, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def player(db):
    return UserFactory()


@pytest.fixture
def signed_in(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def interfaces(monkeypatch):
    """The machine's network interfaces, by name. Its Wi-Fi has the address 192.168.1.20."""
    return pretend_laptop(monkeypatch)


@pytest.fixture
def served_to_the_network(settings, interfaces):
    """The site as `serve --host 0.0.0.0` sets it up."""
    settings.TERCET_NETWORK_FAMILY = socket.AF_INET
    settings.ALLOWED_HOSTS = ["*"]
