"""Signing up or in leads back to the page that the visitor came from."""

from copy import deepcopy

import pytest

from tests.accounts.visits import name_of, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import read

pytestmark = pytest.mark.django_db

PAGE = "/leaderboards/?mode=junior&period=week"
SITE = "http://testserver"
FIELDS = {
    "Sign in": {"login": "Ada", "password": PASSWORD},
    "Sign up": {"username": "Bea", "password1": PASSWORD, "password2": PASSWORD},
}
OTHER = {"Sign in": "Sign up", "Sign up": "Sign in"}
either_way = pytest.mark.parametrize("way", FIELDS)


@pytest.fixture(autouse=True)
def ada(db):
    return UserFactory(username="Ada")


def follow(client, response, label, within="header", referrer="", status=200):
    [part] = read(response, status).all(within)
    href = next(link["href"] for link in part.all("a") if link.text == label)
    return client.get(href, headers={"Referer": referrer}, follow=True)


def submit(client, response, way, **changes):
    [form] = read(response).all("form")
    hidden = {one["name"]: one["value"] for one in form.all("input") if one["type"] == "hidden"}
    return client.post(form["action"], hidden | FIELDS[way] | changes)


@either_way
@pytest.mark.parametrize("page", ["/", "/learn/", "/stats/", "/players/Ada/", PAGE])
def test_the_header_leads_a_new_visitor_back(client, way, page):
    form = follow(client, client.get(page), way)
    assert submit(client, form, way).url == page
    assert name_of(client)


@either_way
@pytest.mark.parametrize("within", ["header", "main"])
def test_changing_to_the_other_form_keeps_the_way_back(client, way, within):
    other_form = follow(client, client.get(PAGE), OTHER[way])
    assert submit(client, follow(client, other_form, way, within), way).url == PAGE


@either_way
def test_a_mistake_keeps_the_way_back(client, way):
    form = follow(client, client.get(PAGE), way)
    refused = submit(client, form, way, password="wrong", password2="wrong")
    other_form = follow(client, refused, OTHER[way])
    assert submit(deepcopy(client), other_form, OTHER[way]).url == PAGE
    assert submit(client, refused, way).url == PAGE


@either_way
def test_a_double_click_leads_back_with_or_without_the_first_reply(client, way):
    form = follow(client, client.get(PAGE), way)
    without_reply = deepcopy(client)
    assert [submit(one, form, way).url for one in (client, client, without_reply)] == [PAGE] * 3


@pytest.mark.parametrize("email", ["new@example.org", "taken@example.org"])
def test_signing_up_with_mail_on_leads_back(client, outbox, settings, email):
    sign_up(deepcopy(client), "Cy", "taken@example.org")
    form = follow(client, client.get(PAGE), "Sign up")
    assert submit(client, form, "Sign up", email=email).url == PAGE
    assert outbox[-1].to == [email]


def test_a_note_that_invites_a_guest_leads_back(client):
    form = follow(client, client.get(PAGE), "Sign up", "main", referrer=SITE + PAGE)
    assert submit(client, form, "Sign up").url == PAGE


def test_a_board_that_was_chosen_after_the_page_loaded_is_the_one_returned_to(client):
    form = follow(client, client.get("/leaderboards/"), "Sign in", referrer=SITE + PAGE)
    assert submit(client, form, "Sign in").url == PAGE


@pytest.mark.parametrize("within", ["header", "main"])
def test_settings_opened_from_a_game_lead_back_to_the_game(client, within):
    game = client.post("/games/new/", {"mode": "classic"}).url
    form = follow(client, client.get(f"/accounts/settings/?next={game}"), "Sign up", within)
    assert submit(client, form, "Sign up").url == game


@pytest.mark.parametrize("page", ["/accounts/settings/", "/accounts/password/reset/"])
def test_an_account_page_is_not_returned_to(client, page):
    form = follow(client, client.get(page), "Sign in", referrer=SITE + page)
    assert submit(client, form, "Sign in").url == "/"


def test_an_address_that_takes_only_a_post_is_not_returned_to(client):
    refusal = client.post("/games/new/", {"mode": "snap"})
    form = follow(client, refusal, "Sign in", referrer=f"{SITE}/games/new/", status=400)
    assert submit(client, form, "Sign in").url == "/"


@pytest.mark.parametrize("sent_from", ["", "play/"])
def test_a_refused_form_leads_back_to_the_page_that_it_is_on(client, ada, sent_from):
    maker = deepcopy(client)
    maker.force_login(ada)
    challenge = maker.post("/challenges/new/", {"mode": "junior"}).url
    referrer = {"Referer": SITE + challenge + sent_from}
    refusal = client.post(f"{challenge}play/", {"nickname": "x" * 500}, headers=referrer)
    form = follow(client, refusal, "Sign up", referrer=f"{SITE}{challenge}play/", status=400)
    assert submit(client, form, "Sign up").url == challenge


@either_way
@pytest.mark.parametrize(
    "url",
    [
        "https://other.example.org/learn/",
        "//other.example.org/",
        "http://localhost:9000/learn/",
        "javascript:alert(1)",
        "/accounts/logout/",
        f"{SITE}/accounts/signup/",
    ],
)
def test_another_site_or_a_way_out_is_not_returned_to(client, way, url):
    path = "/accounts/login/" if way == "Sign in" else "/accounts/signup/"
    form = client.get(path, {"next": url}, headers={"Referer": url})
    assert submit(client, form, way).url == "/"


@pytest.mark.parametrize("referrer", ["http://[", f"{SITE}//other.example.org/", "nonsense", "?"])
def test_a_strange_referrer_is_ignored(client, referrer):
    form = client.get("/accounts/login/", headers={"Referer": referrer}, follow=True)
    assert submit(client, form, "Sign in").url == "/"
