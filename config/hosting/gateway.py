"""Carries requests from a worker's event loop to Django's threads, and the replies back.

Only the loop ever waits for a client. A thread gets a request that is whole, and writes its reply
to a spool, so no slow upload or download can hold one.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO, FileIO
from tempfile import TemporaryFile
from typing import Any, TypeAlias
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.utils import timezone

from config.common.requests import ARRIVED_AT

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

# A client has this long for a head, and for each piece of a body or of a large reply. nginx keeps
# an idle connection for 60 s.
SILENCE_S = 75
POOL_THREADS = 4
# These match a request's method and path. Mail is apart, so that its server holds up no sign-in.
_MAILS = re.compile(r"POST /accounts/(signup/|email/|confirm-email/|password/reset/$)")
_SLOW = re.compile(
    r"POST /accounts/(?!settings/|language/|logout/)|POST /card/$|POST .*/delete/$"
    r"|\w+ /(admin/|train/$|stats/$|clubs/[^/]+/(pupils|progress|leaderboard|standings)/)"
    r"|\w+ /.*\.(csv|json)$"
)
_CHUNK_BYTES = 64 * 1024
# Many clients read no reply until they have sent everything, so a body up to this size is read to
# its end even when it is going to be refused.
_READ_BYTES = 1024 * 1024


class Spool:
    """A reply that waits for its client: in a file if it is large, as far as the disk has room."""

    def __init__(self) -> None:
        self._file: FileIO | None = None
        self._rest = bytearray()

    def start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self._status = int(status[:3])
        self._headers = [(name.encode(), text.strip().encode("latin-1")) for name, text in headers]

    def write(self, chunk: bytes) -> None:
        self._rest += chunk
        if len(self._rest) > _CHUNK_BYTES:
            with suppress(OSError):
                # With no buffer, a write says how much of it the disk really took.
                self._file = self._file or TemporaryFile(buffering=0)  # noqa: SIM115
                del self._rest[: self._file.write(self._rest)]

    async def send(self, send: Send) -> None:
        if self._file and b"Content-Length" not in dict(self._headers):
            # With this, a client can tell that a download was broken off.
            self._headers.append((b"Content-Length", b"%d" % (self._file.tell() + len(self._rest))))
        head = {"type": "http.response.start", "status": self._status, "headers": self._headers}
        await send(head)
        if self._file:
            self._file.seek(0)
            while chunk := self._file.read(_CHUNK_BYTES):
                async with asyncio.timeout(SILENCE_S):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": bytes(self._rest)})

    def close(self) -> None:
        if self._file:
            self._file.close()


class Gateway:
    """An ASGI application. One thread takes all that is quick, as busy threads slow each other."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self._quick = ThreadPoolExecutor(1)
        self._pools = {kind: ThreadPoolExecutor(POOL_THREADS) for kind in (_MAILS, _SLOW)}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        try:
            await _read_body(environ, receive)
        except (TimeoutError, ConnectionAbortedError):
            await send({"type": "http.response.start", "status": 408, "headers": []})
            await send({"type": "http.response.body"})
            return
        # The stamp follows the last byte, or a claim could be begun early and its cards sent later.
        environ[ARRIVED_AT] = timezone.now()
        request = f"{scope['method']} {environ['PATH_INFO']}"
        pool = next((one for kind, one in self._pools.items() if kind.match(request)), self._quick)
        with closing(Spool()) as spool:
            await asyncio.wrap_future(pool.submit(self._answer, environ, spool))
            with suppress(TimeoutError):
                await spool.send(send)

    def _answer(self, environ: Message, spool: Spool) -> None:
        with closing(self._application(environ, spool.start)) as response:
            for chunk in response:
                spool.write(chunk)


def _environ(scope: Message) -> Message:
    environ = {
        "REQUEST_METHOD": scope["method"],
        # Scripts that join addresses often double the slash.
        "PATH_INFO": "/" + unquote_to_bytes(scope["raw_path"]).decode("latin-1").lstrip("/"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # WSGI spells X_Forwarded_For and X-Forwarded-For alike, so the one could pose as the other.
        if b"_" not in name:
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in {"CONTENT_TYPE", "CONTENT_LENGTH"} else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


async def _read_body(environ: Message, receive: Receive) -> None:
    """Keep the body as far as the site's limit. The `guard` middleware refuses a longer one."""
    content, length = bytearray(), 0
    declared = environ.get("CONTENT_LENGTH", "0").partition(",")[0]
    is_chunked = "HTTP_TRANSFER_ENCODING" in environ
    is_coming = is_chunked or 0 < int(declared) <= _READ_BYTES
    while is_coming:
        async with asyncio.timeout(SILENCE_S):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        length += len(message["body"])
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            content += message["body"]
        # Asking for the empty message that follows a whole body would cost a trip between threads.
        is_whole = not is_chunked and length == int(declared)
        is_coming = message["more_body"] and not is_whole and length <= _READ_BYTES
    # Django reads no body without a length, which one that came in chunks does not state.
    environ.update({"wsgi.input": BytesIO(content), "CONTENT_LENGTH": str(length or declared)})
