import pytest
from django.apps import apps
from django.test import Client

from accounts.models import User
from tests.accounts.visits import name_of, sign_up
from tests.factories import PASSWORD
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import play

pytestmark = pytest.mark.django_db


def row_counts():
    labels = ("accounts", "account", "games")
    models = [model for label in labels for model in apps.get_app_config(label).get_models()]
    return {model._meta.label: model.objects.count() for model in models}


def test_deleting_an_account_removes_every_row_of_it_and_no_other(client, player, clock):
    play(player, clock, "junior")
    before = row_counts()
    sign_up(client, email="ada@example.org")
    Tab.started(client, "junior").finish(clock)
    running = Tab.started(client)
    running.miss()
    running.post("hint")

    response = client.post("/accounts/delete/", {"password": PASSWORD}, follow=True)
    assert "are deleted" in response.text
    assert name_of(client) == ""
    assert row_counts() == before
    assert sign_up(Client(), email="ada@example.org").status_code == 302


def test_deleting_needs_the_password(signed_in):
    assert signed_in.get("/accounts/delete/").status_code == 200
    assert "Incorrect password" in read(signed_in.post("/accounts/delete/", {"password": "x"})).text
    assert User.objects.exists()


def test_guesses_at_the_password_are_limited(signed_in):
    for password in ("a", "b", "c", "d", "e", PASSWORD):
        response = signed_in.post("/accounts/delete/", {"password": password})
    assert "Too many failed" in response.text
    assert User.objects.exists()


def test_a_guest_has_no_account_to_delete(client):
    Tab(client)
    assert client.post("/accounts/delete/").url.startswith("/accounts/login/")
    assert User.objects.exists()


def test_the_page_names_the_account(signed_in, player):
    assert f'the account <b translate="no">{player.username}</b>' in (
        signed_in.get("/accounts/delete/").text
    )
