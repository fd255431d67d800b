"""No value in any address, parameter, header or cookie causes a 500, whoever sends it."""

import random
import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.forms import Form
from django.test import Client
from django.urls import get_resolver

from games import forms
from games.models import Game
from games.views.learn import AnswerForm
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab

HOSTILE = (
    *("", " ", "\0", "a\0b", "a\r\nX: y", "%", "'\"\\", "<b>{{x}}%s", "../..", "x" * 3000),
    *("-1", "0", "1.5", "1e999", "NaN", "2147483648", "9223372036854775808", "9" * 5000),
    *("²", "٣", "İß", "🃏", "\u202e", "__class__", "password", "0000", "0001-01-01", "9999-12-31"),
    *("9999-12-31 23:59:59-23:00", "2026-02-30", "//[", "http://[::1", "a@" + "b" * 300 + ".org"),
)
VALUES_A_PARAMETER = 2
FORM = "application/x-www-form-urlencoded"
PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")
ROUTES = sorted(
    {
        simplify_regex(view[1])
        for view in extract_views_from_urlpatterns(get_resolver().url_patterns)
    }
)

# The game's script and Django's admin send these, so no page's form or link shows them.
OWN_FORMS = [one for one in (AnswerForm, *vars(forms).values()) if isinstance(one, type(Form))]
GAME_PARAMETERS = {name: "" for form in OWN_FORMS for name in form.base_fields}
ADMIN_PARAMETERS = dict.fromkeys(
    ("q", "o", "p", "all", "player", "id", "_popup", "_to_field", "_changelist_filters"), ""
)
AUTOCOMPLETE = {"app_label": "games", "model_name": "game", "field_name": "player", "term": ""}


class Sender:
    """Sends each request from the same state, and notes those that crash."""

    def __init__(self, role):
        self.client = Client(raise_request_exception=False)
        if role != "guest":
            self.client.force_login(UserFactory(admin=role == "admin"))
        self.tab = Tab.started(self.client)
        self.tab.find()
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}
        self.crashes, self.statuses = [], set()

    def send(self, method, path, fields=(), **options):
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies | options.pop("cookies", {}))
        data = urlencode(fields, doseq=True)
        with transaction.atomic():
            if method == "GET":
                response = self.client.generic(method, f"{path}?{data}", **options)
            else:
                response = self.client.generic(
                    method, path, data, **{"content_type": FORM} | options
                )
            if response.streaming:
                list(response.streaming_content)
            transaction.set_rollback(True)
        self.statuses.add(response.status_code)
        if response.status_code >= 500:
            self.crashes.append(f"{method} {path:.90} {data:.200}: {response.exc_info[1]!r:.200}")
        return response


@pytest.fixture(params=["guest", "member", "admin"])
def sender(request, db, clock):
    return Sender(request.param)


def real_arguments(route, sender, other, group):
    game = sender.tab.game
    subject = group if "/group/" in route else other if "/user/" in route else game
    return {
        "game_id": game.uuid,
        "name": other.username,
        "app_label": "games",
        "content_type_id": ContentType.objects.get_for_model(Game).pk,
        "object_id": subject.pk,
        "id": other.pk,
    }


def fill(route, arguments):
    return PLACEHOLDER.sub(lambda found: quote(str(arguments.get(found[1], 1)), safe=""), route)


def offered_by(response):
    """A page's own parameters with working values: those of its links, and those of its forms."""
    if response.status_code != 200 or "html" not in response["Content-Type"]:
        return {}, {}
    page = read(response)
    queries = [urlsplit(link["href"]).query for link in page.all("a", "href")]
    fields = {}
    for field in page.all(having="name"):
        if field.tag in {"input", "select", "textarea"} and "csrf" not in field["name"]:
            values = [one.attrs.get("value") for one in (field, *field.all("option"))]
            fallback = PASSWORD if "password" in field["name"] else "ada"
            fallback = "ada@example.org" if field["name"] == "email" else fallback
            fields[field["name"]] = next(filter(None, reversed(values)), fallback)
    return {name: "" for query in queries for name, _ in parse_qsl(query)}, fields


def parameters_of(path, sender):
    """For each method that the address takes, its parameters with values that get past a form."""
    page = sender.send("GET", path)
    in_links, in_forms = offered_by(page)
    if path.startswith("/admin/"):
        if page.status_code == 302:
            return {"GET": {"next": ""}}
        in_links |= AUTOCOMPLETE if "autocomplete" in path else ADMIN_PARAMETERS
        in_forms |= {"reason": "Because", "index": "0"} if "action" in in_forms else {}
    elif path.startswith("/accounts/"):
        in_links |= {"next": "", "email": ""}
        in_forms |= {"next": "/"}
    elif page.status_code == 405:
        return {"POST": GAME_PARAMETERS | sender.tab.claim_fields(sender.tab.board.sets[0])}
    else:
        return {"GET": GAME_PARAMETERS | in_links}
    return {"GET": in_links, "POST": in_forms}


def test_no_value_in_any_route_or_parameter_is_a_500(sender):
    chance = random.Random(0)
    other, group = UserFactory(), Group.objects.create(name="Moderators")
    for route in ROUTES:
        arguments = real_arguments(route, sender, other, group)
        for name in PLACEHOLDER.findall(route):
            for value in chance.sample(HOSTILE, VALUES_A_PARAMETER):
                sender.send("GET", fill(route, arguments | {name: value}))

        path = fill(route, arguments)
        sender.send(chance.choice(["POST", "PUT", "DELETE", "OPTIONS", "HEAD"]), path)
        for method, working in parameters_of(path, sender).items():
            given = {name: value for name, value in working.items() if value}
            for name in working:
                for value in chance.sample(HOSTILE, VALUES_A_PARAMETER):
                    sender.send(method, path, given | {name: value})
    assert not sender.crashes, "\n".join(sender.crashes)
    assert sender.statuses >= {200, 302, 400, 404, 405}


def test_no_header_or_cookie_is_a_500(sender):
    headers = ("Host", "Origin", "Referer", "HX-Current-URL", "If-Modified-Since", "Range")
    for value in HOSTILE:
        # A server hands the bytes of a header over as Latin-1.
        raw = value.encode().decode("latin-1")
        for name in headers:
            sender.send("POST", "/games/new/", {"mode": "none"}, headers={name: raw})
        for name in ("sessionid", "csrftoken", "messages"):
            sender.send("GET", "/accounts/login/", cookies={name: raw * 8})
    for kind in ("multipart/form-data", "multipart/form-data; boundary=x", "application/json"):
        sender.send("POST", "/games/new/", {"mode": "none"}, content_type=kind)
    assert not sender.crashes, "\n".join(sender.crashes)
    assert sender.statuses >= {200, 400}
