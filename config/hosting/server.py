"""Granian, set up for many idle players and for stopping cleanly."""

import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from config.hosting import gateway, upkeep
from config.hosting.interpreter import exit_with_parent, tune_for_serving

DRAIN_S = 15
_CONNECTIONS_A_WORKER = 10_000
# A connection may hold a spooled reply besides its socket, and the site needs files of its own.
_FILES_A_CONNECTION = 2.5


def listen(host: str, port: int) -> socket.socket:
    """Granian would silently share its port with another Granian. This refuses a busy one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, dualstack_ipv6=takes_both)


def run(
    listener: socket.socket, workers: int, overrides: dict[str, Any], announce: Callable[[], None]
) -> None:
    """Serve until SIGTERM or Ctrl+C, then finish the requests in flight."""
    host, port, *_ = listener.getsockname()
    server = Granian(
        "tercet",
        address=host,
        port=port,
        workers=workers,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(gateway.SILENCE_S * 1000, max_buffer_size=64 * 1024),
        websockets=False,
        backpressure=_connection_limit(),
        respawn_failed_workers=True,
        workers_kill_timeout=DRAIN_S,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {}},
    )
    if sys.platform != "win32":
        # Granian takes a hang-up as a call to reload, so closing the terminal would not stop it.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    # Workers that are forked share what is loaded here, but must not share a connection.
    get_internal_wsgi_application()
    tune_for_serving()
    connection.close()
    listener.close()
    # A worker that is forked while a thread looks up a name inherits the locks that it holds, and
    # would wait on them for ever when it sends mail. So the look-up comes before any thread.
    loopback = {"0.0.0.0": "127.0.0.1", "::": "localhost"}.get(host, host)  # noqa: S104
    addresses = socket.getaddrinfo(loopback, port, type=socket.SOCK_STREAM)
    Thread(target=_when_listening, args=(addresses, announce), daemon=True).start()
    Thread(target=upkeep.watch, daemon=True).start()
    server.serve(target_loader=partial(_start_worker, overrides), wrap_loader=False)


def _connection_limit() -> int:
    """Raise the limit on open files as far as is needed and allowed, and say how many then fit."""
    if sys.platform == "win32":
        return _CONNECTIONS_A_WORKER
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = int(_CONNECTIONS_A_WORKER * _FILES_A_CONNECTION)
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return int(files / _FILES_A_CONNECTION)


def _when_listening(addresses: list[Any], announce: Callable[[], None]) -> None:
    for family, *_, address in cycle(addresses):
        time.sleep(0.02)
        with suppress(OSError), socket.socket(family) as probe:
            probe.connect(address)
            break
    announce()


def _start_worker(overrides: dict[str, Any]) -> gateway.Gateway:
    """Where workers are not forked, each has read the settings afresh."""
    for name, value in overrides.items():
        setattr(settings, name, value)
    exit_with_parent()
    application = get_internal_wsgi_application()
    tune_for_serving()
    return gateway.Gateway(application)
