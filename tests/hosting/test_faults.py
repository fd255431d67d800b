"""Whatever fails, no acknowledged find is lost, and the page's retry of a claim counts once."""

import subprocess
import time
from contextlib import contextmanager

import psutil
import psycopg
import pytest

from tests.games.views.markup import read
from tests.hosting.faults import (
    file_size_limit,
    query,
    steady_play,
    stored_claims,
    wait_until_read,
    write_lock,
)
from tests.hosting.servers import is_listening, wait_until
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting


@pytest.mark.sample
def test_sigkill_during_play_loses_no_acknowledged_find(instance):
    with instance.serve() as server:
        games = [Visitor(server.port).begin("blitz") for _ in range(3)]
        with steady_play(games) as acknowledged:
            wait_until(lambda: len(acknowledged) >= 30, "finds")
            server.process.kill()

    with instance.serve() as server:
        assert stored_claims(instance.database) >= set(acknowledged)
        for game in games:
            game.visitor.port = server.port
            game.catch_up()
            game.find()
    assert sum(game.finds for game in games) == len(stored_claims(instance.database))
    instance.run("verify_games")


def test_sigterm_finishes_the_requests_in_flight(instance):
    with instance.serve() as server:
        game = Visitor(server.port).begin()
        claim = game.next_claim()
        with write_lock(instance.database):
            in_flight = game.send(claim)
            wait_until_read(server)
            server.process.terminate()
            wait_until(lambda: not is_listening(server.port), "the port to close")
            with pytest.raises(subprocess.TimeoutExpired):
                server.process.wait(1)
        read(game.receive(in_flight))
        assert server.process.wait(60) == 0
    assert stored_claims(instance.database) == {claim["claim_id"]}


def test_sigterm_takes_no_more_requests_on_a_connection_kept_alive(instance):
    with instance.serve() as server:
        visitor = Visitor(server.port)
        game, kept_alive = visitor.begin(), visitor.send("/healthz")
        kept_alive.getresponse().read()
        with write_lock(instance.database):
            in_flight = game.send(game.next_claim())
            wait_until_read(server)
            server.process.terminate()
            assert kept_alive.sock.recv(1) == b""
        read(game.receive(in_flight))


def claim_through(fault, game):
    """A claim fails whole while the fault lasts, and counts once when it is sent again."""
    finds, cards, claim = game.finds, game.page.codes, game.next_claim()
    with fault:
        reply = game.claim(claim)
    assert "try again" in read(reply, 503).text
    assert reply.headers["Retry-After"]
    game.catch_up()
    assert (game.finds, game.page.codes) == (finds, cards)
    for _ in range(2):
        read(game.claim(claim))
        assert game.finds == finds + 1


@contextmanager
def full_disk(server, instance, room=5000):
    """By default there is room for one more page of the log, so a commit fails part of the way."""
    log_size = instance.database.with_name("tercet.sqlite3-wal").stat().st_size
    with file_size_limit(server, log_size + room):
        yield


def test_a_locked_sqlite_database_can_be_retried_and_each_in_the_queue_gets_a_503(instance):
    with instance.serve() as server:
        game, other = [Visitor(server.port).begin() for _ in range(2)]

        @contextmanager
        def lock_with_a_queue():
            with write_lock(instance.database):
                claim = other.send(other.next_claim())
                new_game = other.visitor.send("/games/new/", {"mode": "junior"})
                began = time.monotonic()
                yield
                assert claim.getresponse().status == new_game.getresponse().status == 503
                # The three wait 5 s each, at worst one after the other.
                assert time.monotonic() - began < 20

        claim_through(lock_with_a_queue(), game)
    instance.run("verify_games")


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit a running process's files.")
def test_a_full_sqlite_database_can_be_retried(instance):
    with instance.serve() as server:
        claim_through(full_disk(server, instance), Visitor(server.port).begin())
    instance.run("verify_games")


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit a running process's files.")
def test_on_a_full_disk_pages_can_be_read_and_signing_in_is_a_logged_503(instance):
    with instance.serve() as server:
        ada, newcomer = Visitor(server.port).sign_up("Ada"), Visitor(server.port)
        game = ada.begin("blitz")
        game.find()
        hour_earlier = "{0} = datetime({0}, '-1 hour')".format
        changes = ", ".join(map(hour_earlier, ("created_at", "started_at", "expires_at")))
        query(instance.database, f"UPDATE games_game SET {changes}")
        with full_disk(server, instance, room=0):
            for path in ("/", game.url, "/games/", "/stats/?mode=blitz", "/leaderboards/"):
                read(ada.get(path))
            assert ada.get("/healthz").status_code == 200
            read(newcomer.sign_in("Ada"), 503)
        assert "Could not end the overdue games" in server.log
        assert "Service Unavailable: /accounts/login/" in server.log
        read(newcomer.sign_in("Ada"), 302)
        assert read(ada.get(game.url)).by_id("result")["data-finds"] == "1"


@pytest.fixture(scope="module")
def on_postgres(copy_of_prepared, new_database):
    instance = copy_of_prepared(DATABASE_URL=new_database())
    with instance.serve() as server:
        yield instance, Visitor(server.port)


@contextmanager
def locked_games(url):
    """A claim updates its game last, so it fails with its find and board already inserted."""
    with psycopg.connect(url) as database:
        database.execute("LOCK TABLE games_game IN SHARE MODE")
        yield


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def test_a_locked_postgresql_database_can_be_retried(on_postgres):
    instance, visitor = on_postgres
    claim_through(locked_games(instance.settings["DATABASE_URL"]), visitor.begin())
    instance.run("verify_games")


def test_a_restarted_postgresql_database_can_be_retried(on_postgres, postgres):
    instance, visitor = on_postgres
    game = visitor.begin("sprint10")
    claim_through(stopped(postgres), game)
    assert game.finish().finds == 10
    instance.run("verify_games")


def test_the_health_check_fails_while_the_database_is_down(on_postgres, postgres):
    _, visitor = on_postgres
    with stopped(postgres):
        assert visitor.get("/healthz").status_code == 503
    assert visitor.get("/healthz").status_code == 200
