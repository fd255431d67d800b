"""Sends hostile values to whichever parameters a request is seen to look up."""

from collections import deque
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import transaction
from django.http import QueryDict
from django.test import Client

from games.services.lifecycle import start_game
from tests.factories import UserFactory
from tests.games.views.tab import Tab
from tests.playing import abandon, find

HOSTILE = (
    *("", " ", "\0", "a\0b", "a\r\nX: y", "%", "'\"\\", "<b>{{x}}%s", "../..", "x" * 3000),
    *("-1", "0", "1.5", "1e999", "NaN", "2147483648", "9223372036854775808", "9" * 5000),
    *("²", "٣", "İß", "🃏", "\u202e", "__class__", "password", "0000", "0001-01-01", "9999-12-31"),
    *("9999-12-31 23:59:59-23:00", "2026-02-30", "//[", "http://[::1", "a@" + "b" * 300 + ".org"),
)
FORM = "application/x-www-form-urlencoded"


class Parameter(NamedTuple):
    """`part` is "query" or "body". A flag is only tested for presence, so its value is unread."""

    part: str
    name: str
    is_flag: bool = False


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    body: dict

    def having(self, parameter, value):
        fields = getattr(self, parameter.part) | {parameter.name: value}
        return self._replace(**{parameter.part: fields})


def watch_lookups(monkeypatch):
    """Returns a list that gains (QueryDict, name, is_flag) at each look-up, found or not."""
    lookups = []

    def watched(method, is_flag):
        def look_up(source, name, *args, **kwargs):
            lookups.append((source, name, is_flag))
            return method(source, name, *args, **kwargs)

        return look_up

    for name, is_flag in (("__contains__", True), ("__getitem__", False), ("getlist", False)):
        monkeypatch.setattr(QueryDict, name, watched(getattr(QueryDict, name), is_flag))
    return lookups


def game_with_a_find(client, mode):
    """It is played through the services, which is quicker than drawing each reply."""
    tab = Tab(client, mode)
    game = tab.game
    start_game(game.player, game.uuid)
    find(game)
    return tab


class Sender:
    """Sends each request from the same state, and notes those that crash."""

    def __init__(self, role, lookups):
        self.role, self.lookups, self.crashes = role, lookups, []
        self._sent = set()
        self.client = Client(raise_request_exception=False)
        if role != "guest":
            self.client.force_login(UserFactory(admin=role == "admin"))
        self.ended = game_with_a_find(self.client, "sprint10")
        abandon(self.ended.game)
        self.running = game_with_a_find(self.client, "classic")
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def send(self, request, cookies=None, content_type=FORM, **options):
        """The response gains `parameters`, which are those that were looked up."""
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies | (cookies or {}))
        self.lookups.clear()
        query, body = urlencode(request.query, doseq=True), urlencode(request.body, doseq=True)
        with transaction.atomic():
            response = self.client.generic(
                request.method, f"{request.path}?{query}", body, content_type, **options
            )
            if response.streaming:
                list(response.streaming_content)
            transaction.set_rollback(True)
        if response.status_code >= 500:
            self.crashes.append(
                f"{self.role}: {request.method} {request.path:.90} ?{query:.100} {body:.300}: "
                f"{response.exc_info[1]!r:.200}"
            )
        response.parameters = set()
        for source, name, is_flag in self.lookups:
            in_body = request.method == "POST" and source is not response.wsgi_request.GET
            response.parameters.add(Parameter("body" if in_body else "query", name, is_flag))
        return response

    def get(self, path):
        return self.send(Request("GET", path, {}, {}))

    def send_once(self, request):
        if repr(request) not in self._sent:
            self._sent.add(repr(request))
            self.send(request)

    def send_every_value(self, working, parameters):
        """Spoil one parameter at a time, and follow up any that only a spoilt request looks up."""
        known = set(parameters)
        waiting = deque((working, parameter) for parameter in sorted(parameters))
        while waiting:
            base, parameter = waiting.popleft()
            for value in ["on"] if parameter.is_flag else HOSTILE:
                spoilt = base.having(parameter, value)
                found = self.send(spoilt).parameters - known
                known |= found
                waiting.extend((spoilt, one) for one in sorted(found))
