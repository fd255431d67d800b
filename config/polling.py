"""waitress's event loop, at a cost that does not grow with the number of idle connections.

Its own loop asks every connection what it wants, several times for each request. With a thousand
players thinking, that takes longer than judging their claims.
"""

import selectors
import time
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

# waitress marks a connection that has timed out without any event, so now and then ask them all.
_SWEEP_S = 1


class Sockets(dict[int, Any]):
    """The map of open sockets that waitress keeps up to date, with a loop over it."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = selectors.DefaultSelector()
        self._awake: set[int] = set()
        self._next_sweep = 0.0

    def __setitem__(self, number: int, dispatcher: Any) -> None:
        super().__setitem__(number, dispatcher)
        self._awake.add(number)

    def __delitem__(self, number: int) -> None:
        super().__delitem__(number)
        self._watch(number, 0)

    def poll(self, timeout: float) -> None:
        """Wait for sockets to be ready, and let waitress handle those that are."""
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + _SWEEP_S
            self._awake.update(self)
        self._awake = set(filter(self._ask, self._awake))

        ready = [(key.fd, self[key.fd], events) for key, events in self._selector.select(timeout)]
        for number, dispatcher, events in ready:
            self._awake.add(number)
            if events & selectors.EVENT_READ and self.get(number) is dispatcher:
                wasyncore.read(dispatcher)
            if events & selectors.EVENT_WRITE and self.get(number) is dispatcher:
                wasyncore.write(dispatcher)

    def _ask(self, number: int) -> bool:
        """Watch for what the socket wants, and say whether that can change without an event."""
        if (dispatcher := self.get(number)) is None:
            return False
        events = selectors.EVENT_READ if dispatcher.readable() else 0
        events |= selectors.EVENT_WRITE if dispatcher.writable() else 0
        self._watch(number, events)
        # A connection that only wants to read has no request in any thread's hands.
        return not (isinstance(dispatcher, HTTPChannel) and events == selectors.EVENT_READ)

    def _watch(self, number: int, events: int) -> None:
        is_watched = number in self._selector.get_map()
        if events and is_watched:
            self._selector.modify(number, events)
        elif events:
            self._selector.register(number, events)
        elif is_watched:
            self._selector.unregister(number)
