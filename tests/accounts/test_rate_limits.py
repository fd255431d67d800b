from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

from accounts.limits import LIMITS, Limit
from accounts.models import User
from tests.accounts.recovery import EMAIL, ask_for_reset
from tests.accounts.visits import name_of, sign_in, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import has_site_look, read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_five_failed_sign_ins_lock_that_name_for_five_minutes(client, player, clock):
    UserFactory(username="Ada")
    for login in ("Ada", "ada", "ADA", " ada", "aDa "):
        assert "don't match" in read(sign_in(client, login, "a guess")).text
    assert "Too many failed sign-ins" in read(sign_in(client)).text
    assert sign_in(Client(), player.username).status_code == 302

    clock.advance(minutes=5, seconds=1)
    sign_in(client)
    assert name_of(client) == "Ada"


def test_wrong_passwords_for_one_name_lock_out_nobody_else_at_that_address(client, player):
    for _ in range(105):
        sign_in(client, "Ada", "a guess")
    sign_in(client, player.username)
    assert name_of(client) == player.username


@pytest.mark.slow
def test_wrong_passwords_for_many_names_lock_that_address_alone(client, player):
    for number in range(100):
        sign_in(client, f"name{number}", "a guess")
    assert "Too many failed sign-ins" in read(sign_in(client, player.username)).text
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1"), player.username).status_code == 302


def test_reset_requests_for_one_email_hold_up_nobody_else_at_that_address(client, outbox):
    assert [ask_for_reset(client).status_code for _ in range(25)] == [200] * 5 + [429] * 20
    assert ask_for_reset(client, "bob@example.org").status_code == 200


def test_the_lock_holds_under_every_name_of_the_site(client):
    UserFactory(username="Ada")
    for _ in range(5):
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client, headers={"Host": "localhost:8001"}).text


def test_the_admin_has_no_sign_in_form_beside_the_limited_one(client):
    UserFactory(username="Ada", admin=True)
    response = client.post("/admin/login/?next=/admin/", {"username": "Ada", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert name_of(client) == ""
    assert client.post(response.url, {"login": "Ada", "password": PASSWORD}).url == "/admin/"


@pytest.mark.slow
def test_a_class_of_forty_can_play_and_sign_up_from_one_address():
    for number in range(40):
        client = Client()
        assert Tab(client).game.player.is_guest
        sign_up(client, f"pupil{number}")
        assert name_of(client) == f"pupil{number}"


@pytest.mark.parametrize(
    ("action", "arrive"),
    [("guest", lambda client, _: client.post("/games/new/")), ("sign_up", sign_up)],
)
def test_too_many_newcomers_from_one_address_must_wait(monkeypatch, action, arrive):
    monkeypatch.setitem(LIMITS, action, Limit(1, minutes=1))
    arrive(Client(), "Ada")
    page = read(arrive(Client(), "Bob"), 429)
    assert "Try again in a few minutes" in page.text
    assert has_site_look(page)
    assert User.objects.count() == 1
    assert arrive(Client(REMOTE_ADDR="192.0.2.1"), "Bob").status_code == 302


def test_an_ipv6_household_is_one_network(monkeypatch):
    monkeypatch.setitem(LIMITS, "guest", Limit(1, minutes=1))
    peers = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    statuses = [Client(REMOTE_ADDR=peer).post("/games/new/").status_code for peer in peers]
    assert statuses == [302, 429, 302]


def test_right_passwords_use_up_no_tries(player):
    assert {sign_in(Client(), player.username).status_code for _ in range(6)} == {302}


@pytest.mark.parametrize(
    ("page", "tries"), [("password/change", 5), ("email", 10), ("reauthenticate", 10)]
)
def test_a_members_forms_are_limited_by_account(signed_in, page, tries):
    statuses = [signed_in.post(f"/accounts/{page}/").status_code for _ in range(tries + 1)]
    assert statuses.index(429) == tries
    signed_in.force_login(UserFactory())
    assert signed_in.post(f"/accounts/{page}/").status_code != 429


def test_limits_can_be_turned_off(client, settings):
    settings.TERCET_RATE_LIMITS = False
    UserFactory(username="Ada")
    Tab(client)
    for _ in range(6):
        sign_in(client, password="a guess")
    sign_in(client)
    assert name_of(client) == "Ada"


def stored_keys():
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM rate_limits")
        return {key for (key,) in cursor.fetchall()}


def test_no_key_can_be_read_or_worked_out_without_the_sites_secret(settings):
    def keys_of_a_visit():
        cache.clear()
        client = Client(REMOTE_ADDR="192.0.2.77")
        sign_in(client, "Marigold", "a guess")
        ask_for_reset(client)
        return stored_keys()

    keys = keys_of_a_visit()
    assert keys == keys_of_a_visit() != set()
    assert not any(word in str(keys).lower() for word in ("192.0.2", "marigold", EMAIL))
    settings.SECRET_KEY = "another site's"
    assert keys.isdisjoint(keys_of_a_visit())


@pytest.mark.parametrize(
    "happen", [lambda: sign_in(Client(), "Bob"), lambda: call_command("cleanup")]
)
def test_counts_that_have_run_out_go_at_the_next_visit_or_cleanup(clock, happen):
    cache.clear()
    sign_up(Client(REMOTE_ADDR="192.0.2.1"))
    old = stored_keys()
    clock.advance(minutes=10, seconds=1)
    cache.add("fresh", 1)
    assert old & stored_keys()
    happen()
    assert not old & stored_keys()
    assert cache.get("fresh") == 1


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
@pytest.mark.django_db(transaction=True)
def test_a_count_does_not_wait_for_an_expired_row_that_another_request_holds(clock):
    def count():
        with closing(connection):
            cache.set("new", 1)

    cache.set("old", 1, 60)
    clock.advance(minutes=2)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        assert cache.get("old") is None
        pool.submit(count).result(timeout=3)
    assert cache.get("new") == 1
    cache.clear()


@pytest.mark.django_db(transaction=True)
def test_upgrading_deletes_the_addresses_that_an_earlier_release_kept():
    call_command("migrate", "config", "0001", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO rate_limits VALUES ('ip:192.0.2.1', '', '2999-01-01')")
    call_command("migrate", "config", verbosity=0)
    assert stored_keys() == set()
