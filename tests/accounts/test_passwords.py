import getpass

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import MD5PasswordHasher, make_password
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.accounts.recovery import (
    EMAIL,
    NEW_EMAIL,
    TWICE_NEW,
    change_password,
    link_in,
    on_email_page,
    reset_by_mail,
    sign_up_and_confirm,
    signs_in_to,
)
from tests.accounts.visits import NEW_PASSWORD, sign_in
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db

OTHER_PASSWORD = "one solid oval"


@pytest.fixture
def ada(client, outbox):
    return sign_up_and_confirm(client, outbox)


@pytest.fixture(params=["change", "mail", "command"])
def set_password(request, ada, outbox, monkeypatch):
    monkeypatch.setattr(getpass, "getpass", lambda prompt: NEW_PASSWORD)
    return {
        "change": lambda: change_password(ada),
        "mail": lambda: reset_by_mail(outbox),
        "command": lambda: call_command("changepassword", "Ada"),
    }[request.param]


@pytest.fixture
def before(monkeypatch):
    """Makes something happen once, as a request in flight reaches a method."""

    def arrange(owner, name, happen):
        method = getattr(owner, name)

        def interrupted(*args, **kwargs):
            monkeypatch.setattr(owner, name, method)
            happen()
            return method(*args, **kwargs)

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


@pytest.mark.parametrize(("field", "value"), [("is_active", False), ("is_private", True)])
def test_a_new_password_in_flight_undoes_no_ban_or_setting(set_password, before, field, value):
    before(MD5PasswordHasher, "salt", lambda: User.objects.update(**{field: value}))
    set_password()
    assert getattr(User.objects.get(), field) == value


def test_a_new_password_in_flight_revives_no_deleted_account(set_password, before):
    before(MD5PasswordHasher, "salt", lambda: User.objects.all().delete())
    set_password()
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_sign_in_that_crosses_a_deletion_is_refused(ada, before):
    before(MD5PasswordHasher, "verify", lambda: User.objects.all().delete())
    response = sign_in(Client())
    assert (response.status_code, "has just changed" in response.text) == (403, True)
    assert not User.objects.exists()


def test_a_change_in_flight_does_not_undo_a_reset(ada, before):
    reset = make_password(OTHER_PASSWORD)
    before(MD5PasswordHasher, "salt", lambda: User.objects.update(password=reset))
    response = change_password(ada)
    assert (response.status_code, "nothing was saved" in response.text) == (403, True)
    assert signs_in_to("Ada", OTHER_PASSWORD) == "Ada"


def test_a_confirmation_in_flight_does_not_outlive_a_reset(ada, outbox, before):
    on_email_page(ada, "add")
    before(AccountAdapter, "confirm_email", EmailAddress.objects.filter(email=NEW_EMAIL).delete)
    ada.post(link_in(outbox[-1]))
    assert User.objects.get().email == EMAIL


def test_an_address_asked_for_during_a_reset_is_refused(ada, before):
    reset = make_password(OTHER_PASSWORD)
    before(MD5PasswordHasher, "verify", lambda: User.objects.update(password=reset))
    assert on_email_page(ada, "add").status_code == 403
    assert not EmailAddress.objects.filter(email=NEW_EMAIL).exists()


def test_a_new_password_drops_the_waiting_address(ada, set_password):
    on_email_page(ada, "add")
    set_password()
    assert [address.email for address in EmailAddress.objects.all()] == [EMAIL]


@pytest.mark.parametrize("login", ["Ada", EMAIL])
def test_a_new_password_lifts_the_lock(set_password, login):
    for _ in range(6):
        response = sign_in(Client(), login, "a guess")
    assert "Too many failed" in response.text
    set_password()
    assert signs_in_to(login, NEW_PASSWORD) == "Ada"


def test_an_admins_reset_lifts_the_lock_and_drops_the_waiting_address(ada):
    on_email_page(ada, "add")
    for _ in range(6):
        sign_in(Client(), "Ada", "a guess")
    page = f"/admin/accounts/user/{User.objects.get().pk}/password/"
    admin = Client()
    admin.force_login(UserFactory(admin=True))
    admin.post(page, TWICE_NEW | {"usable_password": "true"})
    assert signs_in_to("Ada", NEW_PASSWORD) == "Ada"
    assert [address.email for address in EmailAddress.objects.all()] == [EMAIL]


def test_a_locked_name_does_not_give_away_its_address(ada):
    for _ in range(6):
        sign_in(Client(), "Ada", "a guess")
    assert "don't match" in sign_in(Client(), EMAIL, "a guess").context["form"].errors["__all__"][0]


@pytest.mark.parametrize(
    ("name", "error"), [("Ada", "after 3 attempts"), ("Bob", "not exist"), ("guest.1", "Guests")]
)
def test_the_command_says_why_it_changed_nothing(ada, monkeypatch, name, error):
    UserFactory(guest=True, username="guest.1")
    monkeypatch.setattr(getpass, "getpass", lambda prompt: "short")
    with pytest.raises(CommandError, match=error):
        call_command("changepassword", name)
    assert signs_in_to("Ada", PASSWORD) == "Ada"
