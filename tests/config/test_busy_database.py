"""A locked database is a logged 503 after one wait, and a crowd is not mistaken for abuse."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.limits import LIMITS, Limit, take
from games.models import Game
from tests.accounts.visits import name_of, sign_in, sign_up
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab

WAIT_S = 1


@pytest.fixture(autouse=True)
def short_wait(transactional_db, settings, monkeypatch):
    settings.TERCET_LOCK_WAIT_S = WAIT_S
    if connection.vendor == "sqlite":
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", WAIT_S)
    connection.close()
    yield
    cache.clear()
    connection.close()


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@contextmanager
def locked():
    """Another program lets everyone read, and no one write."""
    with closing(connection.copy()) as other, other.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN IMMEDIATE")
        else:
            tables = ", ".join(connection.introspection.table_names())
            # Autovacuum takes a second to make way.
            cursor.execute("SET lock_timeout = '30s'")
            cursor.execute(f"BEGIN; LOCK TABLE {tables} IN SHARE MODE")
        yield


def logged_faults(caplog):
    return [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize(
    "arrive",
    [sign_in, sign_up, lambda client: client.post("/games/new/")],
    ids=["in", "up", "play"],
)
def test_a_locked_database_is_a_logged_503_and_locks_nobody_out(client, caplog, arrive):
    UserFactory(username="Ada")
    with locked():
        assert arrive(client).status_code == 503
    [fault] = logged_faults(caplog)
    assert "lock" in str(fault.exc_info[1])
    sign_in(client)
    assert name_of(client) == "Ada"


@pytest.mark.urls("tests.config.failing_urls")
def test_a_session_that_cannot_be_saved_is_a_logged_503(client, caplog):
    client.cookies["sessionid"] = client.session.session_key
    with locked():
        assert client.get("/change-session/").status_code == 503
    assert len(logged_faults(caplog)) == 1
    assert "changed" not in SessionStore(client.session.session_key)


def test_the_health_check_does_not_wait_to_end_an_overdue_game(client, caplog):
    Tab.started(client, "blitz")
    Game.objects.update(expires_at=timezone.now())
    with locked():
        assert client.get("/healthz").status_code == 200
        assert logged_faults(caplog) == []
        read(client.get("/leaderboards/"))
        assert "overdue" in logged_faults(caplog)[0].message


@pytest.mark.parametrize(("limit", "admitted"), [(200, 80), (25, 25)])
def test_a_crowd_at_one_address_is_counted_exactly(settings, monkeypatch, limit, admitted):
    monkeypatch.setitem(LIMITS, "guest", Limit(limit, minutes=10))
    settings.TERCET_LOCK_WAIT_S = 60
    if connection.vendor == "sqlite":
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 60)

    def arrive(_):
        with closing(connection):
            return [take(guest="192.0.2.1") for _ in range(5)]

    with ThreadPoolExecutor(16) as pool:
        assert sum(map(sum, pool.map(arrive, range(16)))) == admitted
