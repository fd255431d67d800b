"""Limits on open connections. uvicorn would keep a stalled one for ever, and any number of them."""

import asyncio
import sys
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

CONNECTIONS = 4000
# This is long enough for a player to think, and for the slowest request to be answered.
SILENCE_S = 300
# A connection may hold a spooled reply besides its socket, and the site needs files of its own.
_FILES_A_CONNECTION = 2.5


def connection_limit() -> int:
    """Raise the limit on open files as far as is needed and allowed, and say how many then fit."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = int(CONNECTIONS * _FILES_A_CONNECTION)
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return int(files / _FILES_A_CONNECTION)


class Connections:
    """Drops a connection that stays silent, and the longest silent one when there are too many."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        # The connection that has been silent for longest comes first.
        self._timers: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def protocol(self, **options: Any) -> asyncio.Protocol:
        # uvicorn's other parser, httptools, takes a request head of any size into memory.
        return _Watched(H11Protocol(**options), self)

    def note_activity(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        self._timers[transport] = asyncio.get_running_loop().call_later(SILENCE_S, transport.abort)
        if len(self._timers) > self._limit:
            quietest = next(iter(self._timers))
            self.forget(quietest)
            quietest.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        if timer := self._timers.pop(transport, None):
            timer.cancel()


class _Watched(asyncio.Protocol):
    """Passes a connection's events on to uvicorn, and notes when its client sends or reads."""

    def __init__(self, http: asyncio.Protocol, connections: Connections) -> None:
        self._http = http
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.note_activity(self._transport)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._connections.note_activity(self._transport)
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._connections.note_activity(self._transport)
        self._http.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._http.connection_lost(error)
