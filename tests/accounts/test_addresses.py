import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from factory.django import Password

from accounts.models import User
from tests.accounts.recovery import (
    EMAIL,
    NEW_EMAIL,
    change_password,
    link_in,
    on_email_page,
    reset_by_mail,
    reset_mails,
    sign_up_and_confirm,
    signs_in_to,
)
from tests.accounts.visits import NEW_PASSWORD, name_of, sign_up
from tests.factories import UserFactory
from tests.games.services.support import at_once
from tests.games.views.markup import read

pytestmark = pytest.mark.usefixtures("db", "outbox")


@pytest.fixture
def ada(outbox):
    """Ada's browser."""
    return sign_up_and_confirm(Client(), outbox)


def test_a_waiting_address_neither_signs_in_nor_resets(ada, outbox):
    on_email_page(ada, "add")
    assert (signs_in_to(NEW_EMAIL), reset_mails(outbox, NEW_EMAIL)) == ("", [])
    assert (signs_in_to(EMAIL), len(reset_mails(outbox, EMAIL))) == ("Ada", 1)


def test_a_new_address_takes_over_by_its_link_and_the_old_one_is_told(ada, outbox):
    on_email_page(ada, "add", " New@Example.org")
    ada.post(link_in(outbox[-1]))
    assert [message.to for message in outbox] == [[EMAIL], [NEW_EMAIL], [EMAIL]]
    assert f"asked to change the email of Ada to {NEW_EMAIL}" in outbox[0].body
    assert f"has changed to {NEW_EMAIL}" in outbox[2].body
    assert (signs_in_to(NEW_EMAIL), signs_in_to(EMAIL)) == ("Ada", "")


@pytest.mark.parametrize("password", ["", "a guess"])
@pytest.mark.parametrize(("action", "email"), [("add", NEW_EMAIL), ("remove", EMAIL)])
def test_changing_or_removing_the_address_needs_the_password(ada, outbox, action, email, password):
    page = read(on_email_page(ada, action, email, password)).text
    assert ("Incorrect password" if password else "required") in page
    assert list(User.objects.values_list("email", "emailaddress__email")) == [(EMAIL, EMAIL)]
    assert outbox == []


def test_a_waiting_address_cannot_take_over_without_its_link(ada):
    on_email_page(ada, "add")
    on_email_page(ada, "primary")
    assert User.objects.get().email == EMAIL
    on_email_page(ada, "remove", EMAIL)
    assert signs_in_to(NEW_EMAIL) == ""


def test_a_removed_address_is_told_and_signs_in_no_more(ada, outbox):
    on_email_page(ada, "remove", EMAIL)
    assert [(one.to, "was removed" in one.body) for one in outbox] == [([EMAIL], True)]
    assert signs_in_to(EMAIL) == ""


@pytest.mark.parametrize("how", ["reset", "change", "remove", "replace"])
def test_the_link_to_a_dropped_address_stops_working(ada, outbox, how):
    on_email_page(ada, "add")
    link = link_in(outbox[-1])
    {
        "reset": lambda: reset_by_mail(outbox),
        "change": lambda: change_password(ada),
        "remove": lambda: on_email_page(ada, "remove", password=""),
        "replace": lambda: on_email_page(ada, "add", "third@example.org"),
    }[how]()
    assert "link no longer works" in read(Client().post(link)).text
    assert User.objects.get().email == EMAIL
    assert not EmailAddress.objects.filter(email=NEW_EMAIL).exists()


def test_an_accounts_only_address_signs_in_while_it_is_waiting(client):
    sign_up(client)
    on_email_page(client, "add")
    assert signs_in_to(NEW_EMAIL) == "Ada"


def test_a_waiting_address_takes_nothing_from_a_newer_account(client):
    sign_up(client, "Bob")
    sign_up(Client(), "Ada", EMAIL)
    on_email_page(client, "add", EMAIL)
    assert signs_in_to(EMAIL) == "Ada"


def test_signing_up_does_not_show_whether_an_address_is_registered(ada, outbox):
    def answer(name, email):
        client = Client()
        pages = [client.get(sign_up(client, name, email).url), client.get("/accounts/email/")]
        return [read(page).text.replace(email, "").replace(name, "") for page in pages]

    assert answer("Bob", EMAIL) == answer("Cyd", NEW_EMAIL)
    assert signs_in_to(EMAIL) == "Ada"
    (body,) = reset_mails(outbox, EMAIL)
    assert "your username is Ada" in body


def test_a_confirmed_address_is_sent_no_link_for_another_account(client, outbox):
    sign_up(client, "Ada", EMAIL)
    client.post(link_in(outbox[-1]))
    sign_up(Client(), "Bob", EMAIL)
    assert "belongs to another account" in outbox[-1].body
    assert link_in(outbox[-1]) == "/accounts/password/reset/"


def test_confirming_wins_an_address_back_from_whoever_typed_it_first(client, outbox):
    bob = Client()
    sign_up(bob, "Bob", EMAIL)
    bobs_link = link_in(outbox[-1])
    sign_up(client, "Ada", EMAIL)
    client.post(link_in(outbox[-1]))
    bob.post(bobs_link)
    assert (signs_in_to(EMAIL), signs_in_to("Bob")) == ("Ada", "Bob")


def test_of_two_accounts_with_one_address_the_older_has_it_and_both_sign_in(outbox):
    UserFactory(username="Ada", email=EMAIL)
    UserFactory(username="Bob", email=EMAIL, password=Password(NEW_PASSWORD))
    assert (signs_in_to(EMAIL), signs_in_to(EMAIL, NEW_PASSWORD)) == ("Ada", "")
    assert signs_in_to("Bob", NEW_PASSWORD) == "Bob"
    assert reset_mails(outbox, EMAIL) == []


def test_a_banned_accounts_address_resets_nothing(ada, outbox):
    User.objects.update(is_active=False)
    UserFactory(email=EMAIL)
    assert reset_mails(outbox, EMAIL) == []


@pytest.mark.django_db(transaction=True)
def test_two_accounts_that_confirm_an_address_at_once_leave_it_resetting_one(outbox):
    ada, bob = Client(), Client()
    at_once([lambda: sign_up(ada, "Ada", EMAIL), lambda: sign_up(bob, "Bob", EMAIL)])
    assert (name_of(ada), name_of(bob)) == ("Ada", "Bob")
    links = {"Ada" in message.body.split(): link_in(message) for message in outbox}
    at_once([lambda: ada.post(links[True]), lambda: bob.post(links[False])])
    assert len(reset_mails(outbox, EMAIL)) == 1
