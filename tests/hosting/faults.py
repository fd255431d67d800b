"""Ways to get in a running server's way, and to see what it stored."""

import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPException
from threading import Event

import psutil

from tests.hosting.visitors import PATIENCE_S


def query(file, statement, *values):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def from_the_future(file, app="training"):
    query(file, "INSERT INTO django_migrations VALUES (NULL, ?, '9999_later', '2099-01-01')", app)


def stored_claims(file):
    return {claim_id for (claim_id,) in query(file, "SELECT claim_id FROM games_find")}


@contextmanager
def write_lock(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def file_size_limit(server, size):
    before = {one: one.rlimit(psutil.RLIMIT_FSIZE) for one in server.processes}
    for process, (_, hard) in before.items():
        process.rlimit(psutil.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        for process, limits in before.items():
            process.rlimit(psutil.RLIMIT_FSIZE, limits)


def request_head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def wait_until_read(server):
    """Return once `serve` has read the small requests sent so far, even with no thread free.

    The loop that reads requests answers `Expect` by itself, and takes connections in order.
    The system picks a worker for each connection, so it takes several to reach them all.
    """
    for _ in range(12):
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE_S) as probe:
            probe.sendall(request_head("POST /", "Expect: 100-continue", "Content-Length: 1"))
            assert b"100 Continue" in probe.recv(100)


@contextmanager
def steady_play(games):
    """Play until the block ends or the server dies. Gives the acknowledged claims, as they come."""
    acknowledged, stopping = [], Event()

    def play(game):
        while not stopping.is_set():
            claim = game.next_claim()
            try:
                reply = game.claim(claim)
            except (OSError, HTTPException):
                return
            assert reply.status_code == 200
            acknowledged.append(claim["claim_id"])

    with ThreadPoolExecutor(len(games)) as pool:
        players = [pool.submit(play, game) for game in games]
        try:
            yield acknowledged
        finally:
            stopping.set()
        for player in players:
            player.result()


def refusal(instance, *arguments):
    """The one line with which the command stops."""
    done = instance.run(*arguments, check=False)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr
