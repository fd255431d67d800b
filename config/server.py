"""waitress, set up for many idle players and for stopping cleanly."""

import signal
import socket
import threading
import time
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server, wasyncore
from waitress.channel import HTTPChannel

THREADS = 4
CONNECTIONS = 4000
DRAIN_S = 15


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def run(listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl+C, then finish the requests in flight."""
    stopping = threading.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, lambda *_: stopping.set())

    sockets: dict[int, Any] = {}
    server: Any = create_server(
        get_wsgi_application(),
        map=sockets,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        # Above the application's limit, whose 413 page says more than waitress's does.
        max_request_body_size=16 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        # config.middleware decides which proxy to trust, for every server alike.
        clear_untrusted_proxy_headers=False,
        ident="",
    )

    def poll() -> None:
        wasyncore.loop(timeout=0.25, use_poll=True, map=sockets, count=1)

    while not stopping.is_set():
        poll()

    server.del_channel()
    listener.close()
    deadline = time.monotonic() + DRAIN_S
    poll()
    while time.monotonic() < deadline and any(map(_is_busy, sockets.values())):
        poll()
    server.task_dispatcher.shutdown()


def _is_busy(channel: Any) -> bool:
    return isinstance(channel, HTTPChannel) and bool(
        channel.request or channel.requests or channel.total_outbufs_len
    )
