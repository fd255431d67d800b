"""waitress's event loop, at a cost that does not grow with the number of idle connections.

Its own loop asks every connection what it wants, several times for each request. With a thousand
players thinking, that takes longer than judging their claims.
"""

import selectors
import time
from collections import deque
from threading import get_ident
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

# waitress marks a connection that has timed out without any event, so now and then ask them all.
_SWEEP_S = 1
_HANDLERS: tuple[tuple[int, Any], ...] = (
    (selectors.EVENT_READ, wasyncore.read),
    (selectors.EVENT_WRITE, wasyncore.write),
)


class Channel(HTTPChannel):
    """A connection that `Sockets` can leave alone while it idles, or waits for a thread."""

    _map: "Sockets"
    _fileno: int | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # One request's thread can begin before the thread of the request before it has left.
        self.threads: set[int] = set()
        super().__init__(*args, **kwargs)

    def service(self) -> None:
        self.threads.add(get_ident())
        self._map.wake(self._fileno)
        try:
            super().service()
        finally:
            self.threads.discard(get_ident())

    def handle_close(self) -> None:
        # A thread gets here if the client has gone. Only the loop may change what it watches.
        if get_ident() in self.threads:
            self.will_close = True
        else:
            super().handle_close()

    def writable(self) -> bool:
        # While a thread is writing, the loop would spin on its lock and starve it of the GIL.
        if not self.outbuf_lock.acquire(blocking=False):
            return False
        try:
            return bool(super().writable())
        finally:
            self.outbuf_lock.release()


class Sockets(dict[int, Any]):
    """The map of open sockets that waitress keeps up to date, with a loop over it."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = selectors.DefaultSelector()
        self._awake: set[int] = set()
        self._woken: deque[int | None] = deque()
        self._next_sweep = 0.0

    def __setitem__(self, number: int, dispatcher: Any) -> None:
        super().__setitem__(number, dispatcher)
        self._awake.add(number)

    def __delitem__(self, number: int) -> None:
        super().__delitem__(number)
        self._watch(number, 0)

    def wake(self, number: int | None) -> None:
        """Have the loop ask this socket again. Any thread may call it."""
        self._woken.append(number)

    def poll(self, timeout: float) -> None:
        """Wait for sockets to be ready, and let waitress handle those that are."""
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + _SWEEP_S
            self._awake.update(self)
        while self._woken:
            if (number := self._woken.popleft()) is not None:
                self._awake.add(number)
        self._awake = set(filter(self._ask, self._awake))

        ready: list[tuple[int, Any, int]] = [
            (key.fd, self[key.fd], events) for key, events in self._selector.select(timeout)
        ]
        for number, dispatcher, events in ready:
            self._awake.add(number)
            for event, handle in _HANDLERS:
                # An earlier handler may have closed it, and another socket taken its number.
                if events & event and self.get(number) is dispatcher:
                    handle(dispatcher)

    def _ask(self, number: int) -> bool:
        """Watch for what the socket wants, and say whether that can change without an event."""
        if (dispatcher := self.get(number)) is None:
            return False
        # Read first: a thread that finishes after this leaves the socket awake for one more turn.
        is_settled = isinstance(dispatcher, Channel) and not dispatcher.threads
        events = selectors.EVENT_READ if dispatcher.readable() else 0
        events |= selectors.EVENT_WRITE if dispatcher.writable() else 0
        self._watch(number, events)
        return not is_settled

    def _watch(self, number: int, events: int) -> None:
        is_watched = number in self._selector.get_map()
        if events and is_watched:
            self._selector.modify(number, events)
        elif events:
            self._selector.register(number, events)
        elif is_watched:
            self._selector.unregister(number)
