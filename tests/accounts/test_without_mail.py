"""A site that sends no mail asks for no address, and shows none that it has to others."""

import getpass
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from accounts.models import User
from tests.accounts.recovery import EMAIL, NEW_EMAIL, ask_for_reset, on_email_page, signs_in_to
from tests.accounts.visits import name_of, sign_in, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import read


@pytest.fixture(autouse=True)
def ada(db):
    """She gave her address to an earlier release."""
    return UserFactory(username="Ada", email=EMAIL)


@pytest.mark.parametrize("page", ["signup", "login", "settings"])
def test_a_visitor_is_asked_for_no_address(client, page):
    assert "email" not in client.get(f"/accounts/{page}/").text.lower()


@pytest.mark.parametrize("email", [EMAIL, NEW_EMAIL, "no address"])
def test_an_address_posted_to_sign_up_is_ignored(client, email):
    assert sign_up(client, "Bob", email).url == "/"
    assert User.objects.get(username=name_of(client)).email == ""
    assert not EmailAddress.objects.exists()


@pytest.mark.parametrize("email", [EMAIL, NEW_EMAIL])
def test_no_address_can_be_added(signed_in, mailoutbox, email):
    page = read(on_email_page(signed_in, "add", email))
    assert "This site sends no email" in page.text
    assert email not in page.text
    assert not EmailAddress.objects.exists()
    assert mailoutbox == []


def test_a_reset_points_to_an_admin_whatever_the_address(client, mailoutbox):
    known, unknown = (ask_for_reset(client, email) for email in (EMAIL, NEW_EMAIL))
    assert known.redirect_chain == unknown.redirect_chain
    for response in (client.get("/accounts/password/reset/"), known, unknown):
        assert "Ask an admin" in read(response).text
        assert read(response).all("form") == []
    assert mailoutbox == []


def test_a_stored_address_signs_in_until_its_player_removes_it(client):
    assert "not confirmed" not in read(sign_in(client, EMAIL, follow=True)).text
    assert "Remove my email" in read(client.get("/accounts/settings/")).text
    on_email_page(client, "remove", EMAIL)
    assert signs_in_to(EMAIL) == ""


def test_createsuperuser_asks_only_for_a_name_and_a_password(monkeypatch):
    questions = []
    monkeypatch.setattr("builtins.input", lambda question: questions.append(question) or "Boss")
    monkeypatch.setattr(getpass, "getpass", lambda prompt="": PASSWORD)
    call_command("createsuperuser", stdin=SimpleNamespace(isatty=lambda: True))
    assert (len(questions), signs_in_to("Boss")) == (1, "Boss")
