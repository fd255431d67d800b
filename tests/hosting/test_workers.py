"""The processes of `serve`: they answer alike, are replaced, and go when their parent does."""

import json
import signal
import sys
from contextlib import suppress

import psutil
import pytest

from tests.hosting.faults import refusal
from tests.hosting.servers import ROOT, is_listening, wait_until
from tests.hosting.visitors import Visitor

pytestmark = [
    pytest.mark.hosting,
    pytest.mark.skipif(not psutil.LINUX, reason="Only Linux deals connections out evenly."),
]

TWO_WORKERS = ("--workers", "2")


@pytest.fixture
def site(copy_of_prepared):
    return copy_of_prepared(
        DJANGO_SETTINGS_MODULE="tests.hosting.probe_settings", PYTHONPATH=str(ROOT)
    )


def two_workers_that_answer(server, headers=None):
    workers = set()

    def both_have_answered():
        # A connection that the system gave to a dying worker is reset.
        with suppress(ConnectionError):
            reply = Visitor(server.port).get("/echo/", headers)
            assert reply.status_code == 200
            workers.add(json.loads(reply.text)["worker"])
        return len(workers) == 2

    wait_until(both_have_answered, "two workers")
    return workers


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_every_worker_follows_the_flags_and_none_outlives_a_killed_parent(site, start):
    choice = f"import multiprocessing; multiprocessing.set_start_method({start!r})"
    site.program = (sys.executable, "-c", f"{choice}; from config.cli import main; main()")
    with site.serve(arguments=(*TWO_WORKERS, "--host", "0.0.0.0")) as server:
        two_workers_that_answer(server, {"Host": "club-laptop.local"})
        server.process.kill()
        wait_until(lambda: not is_listening(server.port), "the port to be free", seconds=10)


@pytest.mark.sample
def test_a_worker_that_dies_is_replaced_and_a_hang_up_ends_them_all(site):
    with site.serve(arguments=TWO_WORKERS) as server:
        game = Visitor(server.port).begin()
        victim, survivor = two_workers_that_answer(server)
        psutil.Process(victim).kill()
        wait_until(lambda: "Unexpected exit" in server.log, "the log to say so")
        assert two_workers_that_answer(server) & {victim, survivor} == {survivor}
        game.find()
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: not is_listening(server.port), "the port to be free", seconds=10)


def test_a_second_server_does_not_share_the_port(site):
    with site.serve(arguments=TWO_WORKERS) as server:
        assert "in use" in refusal(site, "serve", "--port", server.port)
