"""Carries requests from uvicorn's event loop to Django's threads, and the replies back.

Only the loop ever waits for a client. A thread gets a request that is whole, and writes its reply
to a spool, so no slow upload or download can hold one.
"""

import re
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from io import FileIO
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TypeAlias

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.db import connection
from django.urls import Resolver404, resolve
from django.utils import timezone

from config.common.requests import ARRIVED_AT, is_move, sends_mail

Message: TypeAlias = dict[str, Any]
Headers: TypeAlias = list[tuple[bytes, bytes]]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

THREADS = 4
_SPOOL = "tercet.spool"
_CHUNK_BYTES = 64 * 1024
# Many clients read no reply until they have sent everything, so a body up to this size is read to
# its end even when it is going to be refused.
_READ_BYTES = 1024 * 1024
# HTTP lets a client send a whole address, and scripts that join addresses often double the slash.
_PATH_START = re.compile(r"^(https?://[^/]*)?/*")


class Body(NamedTuple):
    """The content stops at the site's limit. `screen_request` refuses a length beyond that."""

    content: bytes
    length: int


class Spool:
    """A reply that waits for its client: in a file if it is large, as far as the disk has room."""

    def __init__(self) -> None:
        self._file: FileIO | None = None
        self._rest = bytearray()

    def write(self, chunk: bytes) -> None:
        self._rest += chunk
        if len(self._rest) > _CHUNK_BYTES:
            with suppress(OSError):
                # With no buffer, a write says how much of it the disk really took.
                self._file = self._file or TemporaryFile(buffering=0)  # noqa: SIM115
                del self._rest[: self._file.write(self._rest)]

    async def send_body(self, send: Send) -> None:
        if self._file:
            self._file.seek(0)
            while chunk := self._file.read(_CHUNK_BYTES):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": bytes(self._rest)})

    def close(self) -> None:
        if self._file:
            self._file.close()


class Gateway:
    """An ASGI application. Moves have their own threads, so no page or sign-in holds up a claim."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self._pages = self._lane(THREADS)
        # A silent mail server would otherwise hold every thread that draws pages.
        self._mailing = self._lane(THREADS) if settings.TERCET_MAIL else self._pages
        # SQLite has one writer at a time, and threads that wait for it sleep longer than they need.
        self._moves = self._lane(1 if connection.vendor == "sqlite" else THREADS)

    def _lane(self, threads: int) -> Callable[..., Awaitable[None]]:
        return WSGIMiddleware(self._answer, workers=threads)

    def _lane_for(self, method: str, path: str) -> Callable[..., Awaitable[None]]:
        try:
            view = resolve(path).func
        except Resolver404:
            return self._pages
        if is_move(view):
            return self._moves
        return self._mailing if method == "POST" and sends_mail(view) else self._pages

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = await _read_body(scope["headers"], receive)
        if body is None:
            return
        # The stamp follows the last byte, or a claim could be begun early and its cards sent later.
        arrived_at = timezone.now()
        path = _PATH_START.sub("/", scope["path"])
        lane = self._lane_for(scope["method"], path)
        head: Message = {}

        async def receive_whole() -> Message:
            return {"type": "http.request", "body": body.content}

        async def keep_head(message: Message) -> None:
            if message["type"] == "http.response.start":
                head.update(message)

        with closing(Spool()) as spool:
            headers = _headers_for_django(scope["headers"], body)
            scope = scope | {
                "path": path,
                "headers": headers,
                ARRIVED_AT: arrived_at,
                _SPOOL: spool,
            }
            await lane(scope, receive_whole, keep_head)
            await send(head)
            await spool.send_body(send)

    def _answer(self, environ: Any, start_response: Any) -> list[bytes]:
        """Run Django, on one of a lane's threads."""
        scope = environ["asgi.scope"]
        environ[ARRIVED_AT] = scope[ARRIVED_AT]
        with closing(self._application(environ, start_response)) as response:
            for chunk in response:
                scope[_SPOOL].write(chunk)
        return []


async def _read_body(headers: Headers, receive: Receive) -> Body | None:
    """Wait for the whole body. There is none if the client leaves first."""
    declared = int(dict(headers).get(b"content-length", 0))
    if declared > _READ_BYTES:
        return Body(b"", declared)
    content, length = bytearray(), 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        length += len(message["body"])
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            content += message["body"]
        if not message["more_body"] or length > _READ_BYTES:
            return Body(bytes(content), length)


def _headers_for_django(headers: Headers, body: Body) -> Headers:
    # WSGI spells X_Forwarded_For and X-Forwarded-For alike, so the one could pose as the other.
    kept = [
        (name, value)
        for name, value in headers
        if b"_" not in name and name not in {b"content-length", b"transfer-encoding"}
    ]
    # Django reads no body without a length, which one that came in chunks does not state.
    return [*kept, (b"content-length", b"%d" % body.length)]
