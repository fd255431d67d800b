"""Players who speak HTTP to a real server and read the cards from its replies."""

import asyncio
import gzip
import json
import re
import sys
import time
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from games.engine import code_of, find_sets, parse_code
from tests.hosting.servers import ROOT, Instance

TIMEOUT_S = 20
ROUNDS = 60
CLASSIC = "/games/new/", {"mode": "classic"}
_CSRF_TOKEN = "b" * 32
_DETAILS = re.compile(r'hx-get="([^"]+/details/)"')
_BOARD = re.compile(r'data-board="([\d ]+)"')


def instance_in(folder, checkout=ROOT):
    settings = {
        "DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings",
        "TERCET_RATE_LIMITS": "off",
        "TERCET_MIN_FIND_MS": "0",
    }
    instance = Instance(folder, settings, (sys.executable, checkout / "manage.py"))
    instance.run("prepare")
    return instance


def seed(instance, function, *arguments):
    call = f"seeding.{function}(*{arguments!r})"
    program = f"import json; from tests.benchmarks import seeding; print(json.dumps({call}))"
    return json.loads(instance.run("shell", "--verbosity=0", "--command", program).stdout)


class Reply(NamedTuple):
    location: str
    body: str
    ms: float
    sent_bytes: int


class Player:
    """One connection, kept alive if the server allows. It is bare, since it shares the cores."""

    def __init__(self, session, game=None, deal=CLASSIC):
        self.session, self.game, self.deal = session, game, deal
        self.cards, self.turn = [], ""

    async def connect(self, port):
        self.port = port
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def request(self, path, fields=None):
        body = urlencode(fields or {}, doseq=True)
        head = (
            f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            f"Cookie: sessionid={self.session}; csrftoken={_CSRF_TOKEN}",
            f"X-CSRFToken: {_CSRF_TOKEN}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        )
        began = time.perf_counter()
        if self.writer.is_closing():
            await self.connect(self.port)
        self.writer.write("\r\n".join([*head, "", body]).encode())
        async with asyncio.timeout(TIMEOUT_S):
            status, *lines = (
                (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            )
            headers = {
                name.lower(): value for name, _, value in (line.partition(": ") for line in lines)
            }
            content = await self.reader.readexactly(int(headers["content-length"]))
        if headers.get("connection") == "close":
            self.writer.close()
        ms = (time.perf_counter() - began) * 1000
        assert status.split()[1] == ("302" if path.endswith("/new/") else "200"), (
            f"{path}: {status}"
        )
        text = gzip.decompress(content) if "content-encoding" in headers else content
        return Reply(headers.get("location", ""), text.decode(), ms, len(content))

    async def open_game(self):
        """As a browser does: a new game if need be, its page, and then the cards."""
        if not self.game:
            self.game = (await self.request(*self.deal)).location
            await self.request(self.game)
        self._read((await self.request(f"{self.game}start/", {})).body)

    def choose(self):
        return find_sets(self.cards)[0]

    async def find(self):
        cards = self.choose()
        fields = {"card": list(map(code_of, cards)), "claim_id": uuid4().hex, "turn": self.turn}
        reply = await self.request(f"{self.game}claim/", fields)
        assert 'data-outcome="find"' in reply.body or 'id="result"' in reply.body
        self._read(reply.body)
        return reply

    async def read_result(self, ending):
        """A browser asks at once for the details that a game's last reply leaves out."""
        return await self.request(_DETAILS.search(ending.body)[1])

    def _read(self, body):
        if 'id="result"' in body:
            self.game = None
            return
        self.turn = re.search(r'data-turn="(\d+)"', body)[1]
        self.cards = self.cards_in(body)

    def cards_in(self, body):
        return list(map(parse_code, _BOARD.search(body)[1].split()))


def median_times(*visits):
    """Takes the visits in turn, so that a slow moment of the machine's falls on all alike."""

    async def rounds():
        tabs = [(await Player(session).connect(port), path) for port, session, path in visits]
        return [[(await tab.request(path)).ms for tab, path in tabs] for _ in range(ROUNDS)]

    return [median(times) for times in zip(*asyncio.run(rounds()), strict=True)]
