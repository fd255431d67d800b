"""Every page, errors included, has the site's look and obeys the content security policy."""

import pytest
from django.core.signals import got_request_exception
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.games.views.markup import has_site_look, read
from tests.games.views.tab import HTMX, Tab

pytestmark = pytest.mark.django_db

OPEN_PAGES = (
    "/",
    "/learn/",
    "/leaderboards/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/settings/",
    "/accounts/inactive/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-old/",
    "/accounts/password/reset/key/done/",
    "/accounts/confirm-email/",
    "/accounts/confirm-email/old/",
)
MEMBER_PAGES = (
    "/",
    "/games/",
    "/stats/",
    "/accounts/settings/",
    "/accounts/logout/",
    "/accounts/email/",
    "/accounts/delete/",
    "/accounts/reauthenticate/",
    "/accounts/password/change/",
)


def site_page(response, status=200):
    page = read(response, status)
    assert has_site_look(page)
    policy = response["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert page.all("style") == page.all(having="style") == []
    assert all(script.attrs.get("src", "").startswith("/static/") for script in page.all("script"))
    names = {name for element in page.all() for name in element.attrs}
    assert [name for name in names if name.startswith(("on", "hx-on"))] == []
    return page


@pytest.mark.parametrize("url", OPEN_PAGES)
def test_a_visitors_pages_are_the_sites_own(client, url):
    assert len(site_page(client.get(url)).all("h1")) == 1


@pytest.mark.parametrize("url", MEMBER_PAGES)
def test_a_members_pages_are_the_sites_own(signed_in, url):
    assert len(site_page(signed_in.get(url)).all("h1")) == 1


def test_the_pages_of_a_game_are_the_sites_own(signed_in, player, clock):
    tab = Tab.started(signed_in, "junior")
    site_page(signed_in.get(tab.url))
    tab.finish(clock)
    played = ("/games/", "/stats/?mode=junior", "/leaderboards/?mode=junior")
    for url in (tab.url, f"{tab.url}review/", player.get_absolute_url(), *played):
        site_page(signed_in.get(url))


@pytest.mark.parametrize(
    ("url", "status", "answer"),
    [
        ("/learn/?exercise=x", 400, "Enter a whole number"),
        ("/?a=%00", 400, "NUL"),
        ("/?" + "a=1&" * 1001, 400, "too many fields"),
        ("/admin/login/", 403, "does not have permission"),
        ("/nowhere/", 404, "There is no page at this address"),
        ("/games/new/", 405, "takes only POST"),
    ],
    ids=["value", "nul", "fields", "forbidden", "missing", "method"],
)
def test_an_error_is_a_page_for_people_and_bare_text_for_scripts(signed_in, url, status, answer):
    assert answer in site_page(signed_in.get(url), status).text
    bare = read(signed_in.get(url, headers=HTMX), status)
    assert answer in bare.text
    assert bare.all() == []


def test_an_error_page_keeps_the_players_theme(signed_in, player):
    player.theme = "dark"
    player.save()
    assert read(signed_in.get("/nowhere/"), 404).all("html")[0]["data-theme"] == "dark"


def test_an_expired_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/games/new/")
    assert "reload and try again" in site_page(response, 403).text
    assert response["HX-Refresh"] == "true"


@pytest.mark.urls("tests.config.failing_urls")
@pytest.mark.parametrize(
    ("url", "status", "retry_after"), [("/crash/", 500, None), ("/database-down/", 503, "2")]
)
def test_a_crash_needs_no_database_and_gives_no_details(signed_in, url, status, retry_after):
    signed_in.raise_request_exception = False
    counts_at_crash = []

    def note_crash(**details):
        counts_at_crash.append(len(queries))

    got_request_exception.connect(note_crash)
    with CaptureQueriesContext(connection) as queries:
        response = signed_in.get(url)
    got_request_exception.disconnect(note_crash)
    assert counts_at_crash == [len(queries)]
    assert "an inner detail" not in site_page(response, status).text
    assert response.get("Retry-After") == retry_after


def test_a_database_that_is_down_from_the_start_gets_a_page_in_the_browsers_language(signed_in):
    def refuse(*query):
        raise OperationalError

    signed_in.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        response = signed_in.get("/", headers={"Accept-Language": "de"})
    assert "Datenbank" in read(response, 503).all("main")[0].text


@pytest.mark.urls("tests.config.failing_urls")
def test_a_reason_that_is_translated_late_is_shown(client):
    assert "That game is gone." in site_page(client.get("/gone/"), 404).text


def test_a_request_that_fails_in_the_first_middleware_gets_bare_text_too(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    bare = read(client.get("/", headers=HTMX | {"Host": "other.example.org"}), 400)
    assert "malformed" in bare.text
    assert bare.all() == []
