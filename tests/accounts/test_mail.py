import re
from smtplib import SMTPAuthenticationError

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from accounts.models import User
from tests.accounts.visits import NEW_PASSWORD, name_of, sign_in, sign_up
from tests.factories import UserFactory
from tests.games.views.markup import has_site_look, read

pytestmark = pytest.mark.django_db

EMAIL = "ada@example.org"


def ask_for_reset(client, email=EMAIL):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


def link_in(message):
    return re.search(r"http://testserver(/accounts/\S+)", message.body)[1]


@pytest.fixture(params=[ConnectionRefusedError(), TimeoutError(), SMTPAuthenticationError(535, "")])
def broken_mail(request, outbox, monkeypatch):
    def fail(*_):
        raise request.param

    monkeypatch.setattr(EmailBackend, "send_messages", fail)


def test_a_mailed_link_resets_the_password_once(client, outbox):
    sign_up(Client(), email=EMAIL)
    ask_for_reset(client, " ADA@example.org ")
    assert outbox[-1].to == [EMAIL]
    link = link_in(outbox[-1])
    form = client.get(link, follow=True)
    assert has_site_look(read(form))
    client.post(form.request["PATH_INFO"], {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    sign_in(client, password=NEW_PASSWORD)
    assert name_of(client) == "Ada"
    assert "link was invalid" in read(Client().get(link, follow=True)).text


def test_an_unknown_email_gets_the_same_answer_and_no_mail(client, outbox):
    UserFactory(email=EMAIL)
    unknown = read(ask_for_reset(client, "bob@example.org")).text
    assert outbox == []
    assert read(ask_for_reset(client)).text == unknown
    assert len(outbox) == 1


def test_a_new_email_takes_over_once_its_link_is_followed(client, outbox):
    assert "Confirmation email sent" in client.get(sign_up(client, email=EMAIL).url).text
    client.post(link_in(outbox[-1]))
    client.post("/accounts/email/", {"email": " New@Example.org", "action_add": ""})
    assert User.objects.get().email == EMAIL
    client.post(link_in(outbox[-1]))
    assert User.objects.get().email == "new@example.org"


def test_without_mail_a_reset_points_to_an_admin_and_sends_nothing(client, mailoutbox):
    UserFactory(email=EMAIL)
    for response in (client.get("/accounts/password/reset/"), ask_for_reset(client)):
        page = read(response)
        assert "Ask an admin" in page.text
        assert page.all("form") == []
    assert mailoutbox == []


def test_without_mail_a_new_email_is_sent_nothing(signed_in, mailoutbox):
    response = signed_in.post("/accounts/email/", {"email": EMAIL, "action_add": ""}, follow=True)
    assert "This site sends no email" in response.text
    assert "Confirmation email sent" not in response.text
    assert mailoutbox == []


@pytest.mark.usefixtures("broken_mail")
def test_a_mail_failure_does_not_stop_a_sign_up(client, caplog):
    page = read(client.get(sign_up(client, email=EMAIL).url)).text
    assert name_of(client) == "Ada"
    assert "could not be sent" in page
    assert "email sent" not in page
    assert "TERCET_EMAIL_URL" in caplog.text


@pytest.mark.usefixtures("broken_mail")
def test_a_reset_that_could_not_be_mailed_does_not_claim_that_it_was(client):
    UserFactory(email=EMAIL)
    page = read(ask_for_reset(client)).text
    assert "could not be sent" in page
    assert "have sent" not in page
