from smtplib import SMTPAuthenticationError

import pytest
from allauth.account.models import EmailAddress
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from tests.accounts.conftest import SITE
from tests.accounts.recovery import (
    EMAIL,
    TWICE_NEW,
    ask_for_reset,
    link_in,
    on_email_page,
    sign_up_and_confirm,
)
from tests.accounts.visits import NEW_PASSWORD, name_of, sign_in, sign_up
from tests.factories import UserFactory
from tests.games.views.markup import has_site_look, read

pytestmark = pytest.mark.django_db


@pytest.fixture(params=[ConnectionRefusedError(), TimeoutError(), SMTPAuthenticationError(535, "")])
def broken_mail(request, outbox, monkeypatch):
    def fail(*_):
        raise request.param

    monkeypatch.setattr(EmailBackend, "send_messages", fail)


def test_a_mailed_link_resets_the_password_once(client, outbox):
    sign_up_and_confirm(Client(), outbox)
    ask_for_reset(client, " ADA@example.org ")
    assert outbox[-1].to == [EMAIL]
    link = link_in(outbox[-1])
    form = client.get(link, follow=True)
    assert has_site_look(read(form))
    client.post(form.request["PATH_INFO"], {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    sign_in(client, password=NEW_PASSWORD)
    assert name_of(client) == "Ada"
    assert "link no longer works" in read(Client().get(link, follow=True)).text


def test_an_unknown_email_gets_the_same_answer_and_no_mail(client, outbox):
    sign_up_and_confirm(Client(), outbox)
    unknown = read(ask_for_reset(client, "bob@example.org")).text
    assert outbox == []
    assert read(ask_for_reset(client)).text == unknown
    assert len(outbox) == 1


def test_mail_names_tercet_and_links_to_the_site_whatever_the_host_header(outbox):
    client = Client(headers={"Host": "localhost:666"})
    assert "Confirmation email sent" in client.get(sign_up(client, email=EMAIL).url).text
    client.post(link_in(outbox[-1]))
    on_email_page(client, "add")
    ask_for_reset(client)
    assert len(outbox) == 4
    for message in outbox:
        assert message.body.startswith("Hello from Tercet!")
        assert f"\n{SITE.origin}/accounts/" in message.body
        assert "localhost" not in message.body


def test_sending_it_again_sends_at_once_and_says_when_it_does_not(client, outbox, clock):
    def send_again():
        page = read(on_email_page(client, "send", EMAIL)).text
        return "email sent" in page, "Wait 3 minutes" in page, len(outbox)

    client.get(sign_up(client, email=EMAIL).url)
    answers = [send_again() for _ in range(3)]
    assert answers == [(True, False, 2), (True, False, 3), (False, True, 3)]
    clock.advance(minutes=3, seconds=1)
    assert send_again() == (True, False, 4)


@pytest.mark.usefixtures("broken_mail")
def test_a_mail_failure_does_not_stop_a_sign_up(client, caplog):
    page = read(client.get(sign_up(client, email=EMAIL).url)).text
    assert name_of(client) == "Ada"
    assert "could not be sent" in page
    assert "email sent" not in page
    assert "TERCET_EMAIL_URL" in caplog.text


@pytest.mark.usefixtures("broken_mail")
def test_a_reset_that_could_not_be_mailed_does_not_claim_that_it_was(client):
    EmailAddress.objects.create(user=UserFactory(email=EMAIL), email=EMAIL, verified=True)
    page = read(ask_for_reset(client)).text
    assert "could not be sent" in page
    assert "have sent" not in page


@pytest.mark.usefixtures("broken_mail")
def test_failed_sends_do_not_hold_up_the_next(client, outbox, monkeypatch):
    sign_up(client, email=EMAIL)
    for _ in range(4):
        page = read(on_email_page(client, "send", EMAIL)).text
        assert "could not be sent" in page
        assert "email sent" not in page
    monkeypatch.undo()
    assert "email sent" in read(on_email_page(client, "send", EMAIL)).text
    assert len(outbox) == 1


def test_a_reset_leads_back_to_where_the_player_was_going_on_any_device(client, outbox):
    sign_up_and_confirm(Client(), outbox)
    forgot = link_named(client.get("/accounts/login/?next=/clubs/"), "Forgot your password?")
    sent = client.post(forgot, {"email": EMAIL}, follow=True)
    assert link_named(sent, "ask again") == forgot

    phone = Client()
    form = phone.get(link_in(outbox[-1]), follow=True)
    fields = TWICE_NEW | {"next": form.context["redirect_field_value"]}
    done = phone.post(form.request["PATH_INFO"], fields, follow=True)
    assert "back where you were going" in read(done).text
    assert link_named(done, "Sign in") == "/accounts/login/?next=/clubs/"


def test_a_reset_link_never_leads_to_another_site(client, outbox):
    sign_up_and_confirm(Client(), outbox)
    client.post("/accounts/password/reset/", {"email": EMAIL, "next": "https://example.com/"})
    assert "next" not in link_in(outbox[-1]).partition("?")[2]


def link_named(response, text):
    return [link["href"] for link in read(response).all("a") if link.text == text][-1]
