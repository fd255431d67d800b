"""Visitors who use the site through its routes alone, so that any version of it can serve them."""

from datetime import timedelta
from itertools import combinations
from uuid import uuid4

from django.test import Client

from tests.games.views.markup import read
from tests.upgrade import pages

PASSWORD = "three-of-a-kind-81"


def _third(a, b):
    return "".join(str(-(int(x) + int(y)) % 3) for x, y in zip(a, b, strict=True))


def _is_set(cards):
    return _third(*cards[:2]) == cards[2]


def _is_ultra(cards):
    a, b, c, d = cards
    pairings = [(a, b, c, d), (a, c, b, d), (a, d, b, c)]
    return any(_third(w, x) == _third(y, z) for w, x, y, z in pairings)


class Visitor:
    def __init__(self, clock, cookies=None):
        self.clock = clock
        self.client = Client(enforce_csrf_checks=True, headers={"Host": "localhost"})
        self.client.cookies.load(cookies or {})

    @property
    def cookies(self):
        return {name: cookie.value for name, cookie in self.client.cookies.items() if cookie.value}

    def wait(self, **time):
        self.clock.shift(timedelta(**time))

    def look(self, path, reader):
        return pages.facts(self.client.get(path), reader)

    def download(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, f"{path} gave {response.status_code}"
        return response.getvalue().decode()

    def post(self, path, fields=None, **headers):
        if "csrftoken" not in self.cookies:
            self.client.get("/accounts/login/")
        headers["X-CSRFToken"] = self.cookies["csrftoken"]
        return self.client.post(path, fields, headers=headers)

    def submit(self, path, fields):
        """Send a form that must be accepted, and say where it leads."""
        response = self.post(path, fields)
        assert response.status_code == 302, f"{path} gave {response.status_code}"
        return response.headers["Location"]

    def sign_up(self, name, email=""):
        fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
        self.submit("/accounts/signup/", fields)
        return self

    def sign_in(self, login, password=PASSWORD):
        self.post("/accounts/login/", {"login": login, "password": password})
        return self

    def deal(self, mode, **fields):
        return Play(self, self.submit("/games/new/", {"mode": mode, **fields}), mode)

    def begin(self, mode, **fields):
        return self.deal(mode, **fields).move("start")


class Play:
    """One game. Its moves name no turn, so each reply holds the whole board."""

    def __init__(self, visitor, url, mode):
        self.visitor, self.url, self.mode = visitor, url, mode
        self.shown = None
        self.found = []

    def move(self, name, **fields):
        reply = self.visitor.post(f"{self.url}{name}/", fields, **{"HX-Request": "true"})
        self.shown = pages.game(read(reply))
        return self

    def _picks(self, *, right):
        board, chain = self.shown["board"], self.shown["chain"]
        if given := self.shown["given"]:
            return ((*given, card) for card in board if _is_set((*given, card)) == right)
        if self.mode == "ultra":
            return (cards for cards in combinations(board, 4) if _is_ultra(cards) == right)
        linked = [(link, *pair) for link in chain for pair in combinations(board, 2)]
        return (cards for cards in linked or combinations(board, 3) if _is_set(cards) == right)

    def _claim(self, cards, after_ms):
        self.visitor.wait(milliseconds=after_ms, microseconds=137)
        return self.move("claim", card=list(cards), claim_id=uuid4().hex)

    def find(self, count=1, pace_ms=2000):
        for _ in range(count):
            # Daily leaves the cards of a find on the board.
            taken = self.found if self.mode == "daily" else []
            cards = next(cards for cards in self._picks(right=True) if list(cards) not in taken)
            self.found.append(list(cards))
            self._claim(cards, pace_ms + pace_ms * (len(self.found) % 7) // 11)
        return self

    def miss(self):
        return self._claim(next(self._picks(right=False)), 1500)

    def finish(self, pace_ms=2000):
        while not self.shown["result"]:
            self.find(pace_ms=pace_ms)
        return self
