"""A visitor over real HTTP, who keeps cookies and plays from the cards in the markup."""

import gzip
import http.client
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from uuid import uuid4

from games.engine import code_of, find_sets, parse_code
from tests.games.views.markup import read
from tests.password import PASSWORD

PATIENCE_S = 60


@dataclass
class Reply:
    status_code: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        is_compressed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if is_compressed else self.body).decode()


class Visitor:
    """Each request has a connection of its own, so a visitor outlives a server's restart."""

    def __init__(self, port, headers=None, *, tls=None, address=None, host="127.0.0.1"):
        self.port, self.headers, self.tls, self.address = port, headers or {}, tls, address
        self.host = host
        self.cookies = SimpleCookie()

    def send(self, path, fields=None, headers=None):
        """Send a GET, or a POST of `fields`. `receive` takes what this returns."""
        # Binding needlessly could take the port that a server in another test is about to use.
        options = {"timeout": PATIENCE_S, "source_address": self.address and (self.address, 0)}
        if self.tls:
            line = http.client.HTTPSConnection(self.host, self.port, context=self.tls, **options)
        else:
            line = http.client.HTTPConnection(self.host, self.port, **options)
        cookies = "; ".join(f"{name}={one.coded_value}" for name, one in self.cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip"} | self.headers | (headers or {})
        if fields is None:
            line.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
            line.request("POST", path, urlencode(fields, doseq=True), headers)
        return line

    def receive(self, line):
        try:
            response = line.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            line.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return reply

    def get(self, path, headers=None):
        return self.receive(self.send(path, None, headers))

    def post(self, path, fields, headers=None):
        if "csrftoken" not in self.cookies:
            read(self.get("/"))
        return self.receive(self.send(path, fields, headers))

    def sign_up(self, name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        read(self.post("/accounts/signup/", fields), 302)
        return self

    def sign_in(self, name, password=PASSWORD):
        return self.post("/accounts/login/", {"login": name, "password": password})

    def begin(self, mode="classic"):
        reply = self.post("/games/new/", {"mode": mode})
        read(reply, 302)
        return Play(self, reply.headers["Location"])


class Play:
    """A started game. Moves name no turn, so each reply holds the whole board."""

    def __init__(self, visitor, url):
        self.visitor, self.url = visitor, url
        self.catch_up()

    def catch_up(self):
        self.page = read(self.visitor.post(f"{self.url}start/", {}))

    @property
    def result(self):
        return self.page.by_id("result")

    @property
    def finds(self):
        return int(
            self.result["data-finds"] if self.result else self.page.by_id("state")["data-turn"]
        )

    def next_claim(self):
        cards = find_sets(tuple(map(parse_code, self.page.codes)))[0]
        return {"card": [code_of(card) for card in cards], "claim_id": uuid4().hex}

    def send(self, claim):
        return self.visitor.send(f"{self.url}claim/", claim, {"HX-Request": "true"})

    def receive(self, line):
        reply = self.visitor.receive(line)
        if reply.status_code == 200:
            self.page = read(reply)
        return reply

    def claim(self, claim):
        return self.receive(self.send(claim))

    def find(self):
        read(self.claim(self.next_claim()))

    def finish(self):
        while not self.result:
            self.find()
        return self
