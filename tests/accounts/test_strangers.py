"""Mail to a mistyped address reaches a stranger, who must gain nothing by it."""

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from accounts.passwords import reset_password
from tests.accounts.recovery import (
    EMAIL,
    TWICE_NEW,
    link_in,
    on_email_page,
    open_reset_form,
    reset_by_mail,
    reset_mails,
    sign_up_and_confirm,
    signs_in_to,
)
from tests.accounts.visits import NEW_PASSWORD, name_of, sign_in, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import read

pytestmark = pytest.mark.usefixtures("db", "outbox")

TYPO = "typo@example.org"
WARNING = f"{TYPO} is not confirmed, so it cannot reset your password"


@pytest.fixture(params=["at sign-up", "later", "by an admin", "by createsuperuser"])
def ada(request, outbox):
    """The browser of Ada, whose account was given an address that she has not confirmed."""
    client = Client()
    if request.param == "at sign-up":
        sign_up(client, email=TYPO)
    elif request.param == "later":
        sign_up(client)
        on_email_page(client, "add", TYPO)
    elif request.param == "by an admin":
        sign_up_and_confirm(client, outbox)
        page = f"/admin/accounts/user/{User.objects.get().pk}/change/"
        admin = Client()
        admin.force_login(UserFactory(admin=True))
        admin.post(page, {"username": "Ada", "email": TYPO})
    else:
        call_command("createsuperuser", username="Ada", email=TYPO, interactive=False)
        reset_password(User.objects.get(), PASSWORD)
        sign_in(client)
    client.get("/")
    outbox.clear()
    return client


@pytest.fixture
def link(ada, outbox):
    on_email_page(ada, "send", TYPO)
    return link_in(outbox[-1])


def test_an_unconfirmed_address_signs_in_and_still_resets_nothing(ada, outbox):
    assert signs_in_to(TYPO) == "Ada"
    assert reset_mails(outbox, TYPO) == []


@pytest.mark.parametrize("headers", [{}, {"Accept": "application/json"}])
def test_a_reset_link_that_was_mailed_to_it_earlier_is_refused(ada, headers):
    user = User.objects.get(username="Ada")
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    stranger = Client()
    page = stranger.get(f"/accounts/password/reset/key/{key}/", follow=True)
    assert "link no longer works" in read(page).text
    stranger.post(page.request["PATH_INFO"], TWICE_NEW, headers=headers)
    assert signs_in_to("Ada") == "Ada"


@pytest.mark.parametrize("name", ["", "Bob"])
def test_the_link_alone_confirms_nothing_and_signs_nobody_out(link, outbox, name):
    stranger = Client()
    if name:
        sign_up(stranger, name)
    for send in (stranger.get, stranger.post):
        page = read(send(link, follow=True)).text
        assert ("for another account" if name else "sign in first") in page
        assert name_of(stranger) == name
    assert reset_mails(outbox, TYPO) == []


def test_on_another_device_the_link_leads_through_signing_in_and_back(link, outbox):
    phone = Client()
    back = phone.post(phone.get(link).url, {"login": "Ada", "password": PASSWORD}, follow=True)
    assert back.request["PATH_INFO"] == link
    assert WARNING not in read(back).text
    assert f"You have confirmed {TYPO}" in read(phone.post(link, follow=True)).text
    assert "not confirmed" not in read(phone.get("/accounts/settings/")).text
    reset_by_mail(outbox, TYPO)
    assert signs_in_to("Ada", NEW_PASSWORD) == "Ada"


def test_a_member_is_told_at_sign_in_and_in_settings(ada):
    assert WARNING in read(sign_in(Client(), follow=True)).text
    assert WARNING in read(ada.get("/accounts/settings/")).text


def test_a_member_with_a_confirmed_address_or_none_is_told_nothing(outbox):
    sign_up_and_confirm(Client(), outbox)
    sign_up(Client(), "Bob")
    for name in ("Ada", "Bob"):
        assert "not confirmed" not in read(sign_in(Client(), name, follow=True)).text


def test_the_stranger_is_not_told_the_right_address(ada, outbox):
    on_email_page(ada, "add", EMAIL)
    ada.post(link_in(outbox[-1]))
    assert [message.to for message in outbox] == [[EMAIL]]
    assert list(EmailAddress.objects.values_list("email", "verified")) == [(EMAIL, True)]


def test_the_stranger_is_not_told_of_a_removal(ada, outbox):
    on_email_page(ada, "remove", TYPO)
    assert (signs_in_to(TYPO), outbox) == ("", [])


def test_another_accounts_reset_link_says_whose_it_is_and_signs_nobody_out(client, outbox):
    sign_up_and_confirm(Client(), outbox)
    sign_up(client, "Bob")
    form = open_reset_form(client, outbox)
    assert "for the player Ada" in read(client.get(form)).text
    assert "still signed in" in read(client.post(form, TWICE_NEW, follow=True)).text
    assert name_of(client) == signs_in_to("Bob") == "Bob"
    assert signs_in_to("Ada", NEW_PASSWORD) == "Ada"
