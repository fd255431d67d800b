"""waitress, set up for many idle players, for honest times and for stopping cleanly."""

import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.utils import timezone
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher, WSGITask

from config.common.arrival import ARRIVED_AT
from config.hosting.interpreter import give_way, tune_for_serving
from config.hosting.polling import Channel, Sockets

THREADS = 4
CONNECTIONS = 4000
DRAIN_S = 15
_POLL_S = 0.25


class _Parser(HTTPRequestParser):
    """Notes when a request's last byte came, so that waiting for a thread costs no game time."""

    arrived_at: datetime

    def received(self, data: bytes) -> int:
        self.arrived_at = timezone.now()
        return super().received(data)


class _Task(WSGITask):
    request: Any

    def get_environment(self) -> Any:
        return super().get_environment() | {ARRIVED_AT: self.request.arrived_at}


class _Channel(Channel):
    parser_class = _Parser
    task_class = _Task


class _Lanes(ThreadedTaskDispatcher):
    """Moves have threads of their own, so that no sign-in, mail or export holds up a claim."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(THREADS)
        self._moves = ThreadedTaskDispatcher()
        # SQLite has one writer at a time, and threads that wait for it sleep longer than they need.
        self._moves.set_thread_count(1 if connection.vendor == "sqlite" else THREADS)

    def handler_thread(self, thread_no: int) -> None:
        give_way()
        super().handler_thread(thread_no)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        if not request.error and request.command == "POST" and request.path.startswith("/games/"):
            self._moves.add_task(task)
        else:
            super().add_task(task)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def _connection_limit() -> int:
    """As many as wanted, if the system lets us open that many files."""
    if sys.platform == "win32":
        return 500
    import resource

    spare = 100
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = CONNECTIONS + spare
    if hard != resource.RLIM_INFINITY:
        allowed = min(allowed, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed - spare


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl+C, then finish the requests in flight."""
    stopping = threading.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, lambda *_: stopping.set())

    sockets = Sockets()
    server: Any = create_server(
        get_internal_wsgi_application(),
        map=sockets,
        sockets=[listener],
        _dispatcher=_Lanes(),
        connection_limit=_connection_limit(),
        # Above the application's limit, whose 413 page says more than waitress's does.
        max_request_body_size=16 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        # config.hosting.middleware decides which proxy to trust, for every server alike.
        clear_untrusted_proxy_headers=False,
        ident="",
    )
    server.channel_class = _Channel

    tune_for_serving()
    announce()
    while not stopping.is_set():
        sockets.poll(_POLL_S)

    server.del_channel()
    listener.close()
    deadline = time.monotonic() + DRAIN_S
    while server.active_channels and time.monotonic() < deadline:
        sockets.poll(_POLL_S)
        # Or a client that keeps its connection alive would go on sending new requests.
        for channel in list(server.active_channels.values()):
            if not (channel.request or channel.requests or channel.total_outbufs_len):
                channel.handle_close()
    server.task_dispatcher.shutdown()
