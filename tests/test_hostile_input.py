"""No value in any address, parameter, header or cookie causes a 500, whoever sends it.

Routes come from the URL patterns, and parameters from watching which ones a request looks up. So
a new route or form is covered with no change here. A plain run tries a few routes.
"""

import re
from functools import cache
from itertools import product
from urllib.parse import parse_qsl, quote, unquote, urljoin, urlsplit

import pytest
from django.contrib.admin.views.main import IGNORED_PARAMS, PAGE_VAR
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.http import HttpResponse
from django.test.signals import template_rendered
from django.urls import get_resolver, include, is_valid_path
from django.urls import path as url_pattern

from games.clubs.join_codes import new_code
from games.clubs.services.cards import issue_card
from games.models import Game
from tests.accounts.conftest import outbox  # noqa: F401
from tests.factories import PASSWORD, UserFactory
from tests.games.challenges import racing
from tests.games.challenges.attempts import begin_attempt
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import new_round
from tests.games.views.markup import read
from tests.hostile_requests import HOSTILE, Parameter, Request, Sender, watch_lookups
from tests.playing import abandon

# With mail set up, the pages offer their forms for resetting a password and changing an address.
pytestmark = pytest.mark.usefixtures("outbox")

PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")
ROUTES = sorted(
    {
        simplify_regex(view[1])
        for view in extract_views_from_urlpatterns(get_resolver().url_patterns)
    }
)
PAGES = [route for route in ROUTES if "<" not in route and not route.startswith("/admin/")]
OTHER_METHODS = ("PUT", "DELETE", "OPTIONS", "HEAD")
# An admin's list copies the whole query at once, so its look-ups cannot be watched.
LIST_PARAMETERS = (*IGNORED_PARAMS, PAGE_VAR, "id", "player")
# The admin's script sends these, so no form shows their working values.
AUTOCOMPLETE = {"app_label": "games", "model_name": "game", "field_name": "player"}


@pytest.fixture
def senders(db, clock, monkeypatch):
    # Nothing here reads `response.context`, for which the client copies each template's context.
    monkeypatch.setattr(template_rendered, "send", lambda **_: None)
    lookups = watch_lookups(monkeypatch)
    return [Sender(role, lookups) for role in ("guest", "member", "admin")]


def fill(route, arguments):
    return PLACEHOLDER.sub(lambda found: quote(str(arguments.get(found[1], 1)), safe=""), route)


def offers(sender, path):
    """The working requests that a page offers through its links and forms."""
    response = sender.get(path)
    if response.status_code != 200 or "html" not in response["Content-Type"]:
        return
    page = read(response)
    for link in page.all("a", "href"):
        target = urlsplit(urljoin(path, link["href"]))
        yield Request("GET", target.path, dict(parse_qsl(target.query)), {})
    for form in page.all("form"):
        target = urlsplit(urljoin(path, form.attrs.get("action") or "")).path
        if form.attrs.get("method", "").upper() == "POST":
            yield Request("POST", target, {}, filled_in(form))
        else:
            yield Request("GET", target, filled_in(form), {})


def filled_in(form):
    """The form's fields with working values, sent by its first button as Enter would."""
    named = [one for one in form.all(having="name") if "csrf" not in one["name"]]
    buttons = [one for one in named if one.tag == "button" or one.attrs.get("type") == "submit"]
    fields = {}
    for field in named:
        if field not in buttons[1:]:
            name = field["name"]
            values = [one.attrs.get("value") for one in (field, *field.all("option"))]
            typed = "ada@example.org" if name == "email" else "ada"
            fields[name] = next(
                filter(None, reversed(values)), PASSWORD if "password" in name else typed
            )
    return fields


def offers_of_the_site(sender):
    for path in (*PAGES, sender.running.url, sender.ended.url):
        yield from offers(sender, path)


def real_arguments(route, sender, other, group):
    """Arguments that lead somewhere: one set for a running game, and one for an ended game."""
    if route.startswith(("/clubs/<", "/join/<")):
        yield busy_club(other if "/join/" in route else sender.running.game.player)
        return
    for game in (sender.running.game, sender.ended.game):
        subject = group if "/group/" in route else other if "/user/" in route else game
        arguments = {
            "game_id": game.uuid,
            "day": "2026-03-10",
            "name": other.username,
            "app_label": "games",
            "content_type_id": ContentType.objects.get_for_model(Game).pk,
            "object_id": subject.pk,
            "id": other.pk,
            "language": "de",
        }
        if route.startswith("/challenges/<"):
            arguments |= played_challenge(game.player, other)
        if route.startswith("/learn/method/<"):
            arguments["key"] = "across"
        if route.startswith("/card/<"):
            arguments["key"] = issue_card(MembershipFactory(pupil=True)).key
        if route == "/challenges/<path:rest>":
            arguments["rest"] = racing.make(game.player).uuid
        if sender.get(fill(route, arguments)).status_code == 404 and "/admin/" not in route:
            arguments |= linked_arguments(route, sender)
        yield arguments


def played_challenge(maker, other):
    challenge = racing.make(maker)
    for player in (maker, other):
        abandon(begin_attempt(player, challenge))
    entry = challenge.entries.get(player=other)
    return {"challenge_id": challenge.uuid, "entry_id": entry.pk, "rest": challenge.uuid}


def busy_club(organiser):
    own = MembershipFactory(player=organiser, is_organiser=True, club__join_code=new_code())
    return {
        "club_id": own.club.uuid,
        "code": own.club.join_code,
        "member_id": MembershipFactory(club=own.club).pk,
        "pupil_id": MembershipFactory(club=own.club, pupil=True).pk,
        "round_id": new_round(own).challenge.uuid,
    }


def linked_arguments(route, sender):
    """For a placeholder that is not known here, take what a page of the site links to."""
    pattern = re.compile(PLACEHOLDER.sub(r"(?P<\1>[^/]+)", route))
    matches = (pattern.fullmatch(offer.path) for offer in offers_of_the_site(sender))
    return next((match.groupdict() for match in matches if match), {})


def working_requests(sender, path, site_offers):
    """A GET and each POST, with values that get past a form, and the parameters that pages show."""
    page = sender.get(path)
    offered = site_offers(sender) if page.status_code == 405 else offers(sender, path)
    offered = [one for one in offered if one.path == path]

    names = {name for one in offered for name in one.query}
    if "cl" in (getattr(page, "context_data", None) or {}):
        names.update(LIST_PARAMETERS)
    query = AUTOCOMPLETE if "autocomplete" in path else {}
    yield Request("GET", path, query, {}), {Parameter("query", name) for name in names}

    bodies = [one.body for one in offered if one.method == "POST"] or [{}]
    if path.startswith(sender.running.url):
        bodies = [sender.running.claim_fields(sender.running.board.sets[0])]
    for body in bodies:
        yield Request("POST", path, {}, body), set()


def distinct_requests(route, senders):
    """Each (sender, arguments, working request, parameters) that the route answers differently.

    An admin is a member too, and an ended game is a game. Each gets a turn of its own only where
    the status or the parameters differ.
    """
    other, group = UserFactory(), Group.objects.create(name="Moderators")
    cases, statuses = {}, set()
    site_offers = cache(lambda sender: list(offers_of_the_site(sender)))
    for sender in senders:
        paths = {fill(route, one): one for one in real_arguments(route, sender, other, group)}
        for path, arguments in paths.items():
            for working, shown in working_requests(sender, path, site_offers):
                response = sender.send(working)
                status, parameters = response.status_code, frozenset(response.parameters | shown)
                statuses.add(status)
                if status != 405:
                    case = (sender.role == "guest", working.method, status, parameters)
                    cases.setdefault(case, (sender, arguments, working, parameters))
    assert statuses - {404, 405}, f"Nobody reached {route}. Give it a subject in `real_arguments`."
    return cases.values()


def has_route(path):
    """Addresses with no route all meet the same code, so one test sends those."""
    return is_valid_path(unquote(path)) or is_valid_path(f"{unquote(path)}/")


def send_everything_to(route, senders):
    for sender, arguments, working, parameters in distinct_requests(route, senders):
        sender.send_every_value(working, parameters)
        for name in PLACEHOLDER.findall(route):
            for value in HOSTILE:
                if has_route(path := fill(route, arguments | {name: value})):
                    sender.send_once(working._replace(path=path))
        for method in OTHER_METHODS:
            sender.send_once(working._replace(method=method))


def assert_no_crashes(senders):
    crashes = [crash for sender in senders for crash in sender.crashes]
    assert not crashes, "\n".join(crashes)


@pytest.mark.sample(
    "/games/<uuid:game_id>/claim/",
    "/leaderboards/",
    "/accounts/login/",
    "/clubs/<uuid:club_id>/rename/",
    "/admin/autocomplete/",
)
@pytest.mark.parametrize("route", ROUTES)
def test_no_value_in_any_placeholder_or_parameter_is_a_500(senders, route):
    send_everything_to(route, senders)
    assert_no_crashes(senders)


def test_no_address_without_a_route_is_a_500(senders):
    paths = [fill("/games/<game_id>/claim/", {"game_id": value}) for value in HOSTILE]
    assert not any(map(has_route, paths))
    for sender, method, path in product(senders, ("GET", "POST"), paths):
        sender.send(Request(method, path, {}, {}))
    assert_no_crashes(senders)


def brittle(request):
    if "more" in request.POST and request.POST.get("size") == "1e999":
        raise OverflowError
    return HttpResponse(content_type="text/plain")


urlpatterns = [url_pattern("brittle/", brittle), url_pattern("", include("config.urls"))]


@pytest.mark.urls(__name__)
def test_one_bad_value_is_found_in_a_parameter_that_no_page_shows(senders):
    send_everything_to("/brittle/", senders)
    with pytest.raises(AssertionError, match="more=on&size=1e999: OverflowError"):
        assert_no_crashes(senders)


@pytest.mark.slow
def test_no_header_or_cookie_is_a_500(senders):
    headers = ("Host", "Origin", "Referer", "HX-Current-URL", "If-Modified-Since", "Range")
    new_game = Request("POST", "/games/new/", {}, {"mode": "none"})
    sign_in = Request("GET", "/accounts/login/", {}, {})
    responses = []
    for sender in senders:
        for value in HOSTILE:
            # A server hands the bytes of a header over as Latin-1.
            raw = value.encode().decode("latin-1")
            for name in headers:
                responses.append(sender.send(new_game, headers={name: raw}))
            for name in ("sessionid", "csrftoken", "messages"):
                responses.append(sender.send(sign_in, cookies={name: raw * 8}))
        for kind in ("multipart/form-data", "multipart/form-data; boundary=x", "application/json"):
            responses.append(sender.send(new_game, content_type=kind))
    assert_no_crashes(senders)
    assert {response.status_code for response in responses} >= {200, 400}
