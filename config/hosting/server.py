"""uvicorn, set up for many idle players and for stopping cleanly."""

import os
import signal
import socket
import threading
from collections.abc import Callable

import uvicorn
from django.core.servers.basehttp import get_internal_wsgi_application

from config.hosting.connections import SILENCE_S, Connections, connection_limit
from config.hosting.gateway import Gateway
from config.hosting.interpreter import tune_for_serving

DRAIN_S = 15
_EXIT_S = 3
_HEAD_BYTES = 64 * 1024


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=takes_both)
    # Without this, a reply's body waits up to 40 ms for the client to acknowledge its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl+C, then finish the requests in flight."""
    limit = connection_limit()
    config = uvicorn.Config(
        Gateway(get_internal_wsgi_application()),
        http=Connections(limit).protocol,  # type: ignore[arg-type]
        loop="asyncio",
        ws="none",
        lifespan="off",
        # A whole backlog is accepted at once, and takes files before the limit can be applied.
        backlog=limit // 4,
        h11_max_incomplete_event_size=_HEAD_BYTES,
        timeout_keep_alive=SILENCE_S,
        timeout_graceful_shutdown=DRAIN_S,
        # The `trust_proxy` middleware decides which proxy to believe, for every server alike.
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
    )
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    # uvicorn raises the signal again once it has stopped, which by default would kill the process.
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, stop)

    tune_for_serving()
    announce()
    server.run([listener])
    _exit_within(_EXIT_S)


def _exit_within(seconds: float) -> None:
    """Python waits for every thread before it exits, so one stuck request could keep it alive."""
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()
