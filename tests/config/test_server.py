import sys
from pathlib import Path
from queue import Queue
from threading import get_native_id
from types import SimpleNamespace

import pytest

from config.hosting import server


def timer_slack_ns():
    return int(Path(f"/proc/{get_native_id()}/timerslack_ns").read_text())


@pytest.fixture
def lanes():
    lanes = server._Lanes()
    yield lanes
    lanes.shutdown()
    lanes._moves.shutdown()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has timer slack.")
@pytest.mark.parametrize(
    ("command", "path", "gives_way"),
    [
        ("GET", "/stats/", True),
        ("POST", "/accounts/login/", True),
        ("POST", "/games/any/claim/", False),
    ],
)
def test_every_request_but_a_move_runs_on_a_thread_that_gives_way(lanes, command, path, gives_way):
    seen = Queue()
    request = SimpleNamespace(error=None, command=command, path=path)
    lanes.add_task(SimpleNamespace(requests=[request], service=lambda: seen.put(timer_slack_ns())))
    assert (seen.get(timeout=30) > timer_slack_ns()) == gives_way
