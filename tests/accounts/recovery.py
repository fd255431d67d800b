"""The forms for addresses and passwords, filled in as a visitor would."""

import re

from django.test import Client

from tests.accounts.visits import NEW_PASSWORD, name_of, sign_in, sign_up
from tests.factories import PASSWORD

EMAIL = "ada@example.org"
NEW_EMAIL = "new@example.org"
TWICE_NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def link_in(message):
    return re.search(r"http://[^/]+(/accounts/\S+)", message.body)[1]


def sign_up_and_confirm(client, outbox, username="Ada", email=EMAIL):
    sign_up(client, username, email)
    client.post(link_in(outbox[-1]), follow=True)
    outbox.clear()
    return client


def reset_mails(outbox, email):
    outbox.clear()
    ask_for_reset(Client(), email)
    return [message.body for message in outbox]


def ask_for_reset(client, email=EMAIL):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


def open_reset_form(client, outbox, email=EMAIL):
    """Give the form's address."""
    ask_for_reset(client, email)
    return client.get(link_in(outbox[-1]), follow=True).request["PATH_INFO"]


def reset_by_mail(outbox, email=EMAIL):
    client = Client()
    return client.post(open_reset_form(client, outbox, email), TWICE_NEW)


def change_password(client):
    return client.post("/accounts/password/change/", TWICE_NEW | {"oldpassword": PASSWORD})


def on_email_page(client, action, email=NEW_EMAIL, password=PASSWORD):
    fields = {f"action_{action}": "", "email": email, "password": password}
    return client.post("/accounts/email/", fields, follow=True)


def signs_in_to(login, password=PASSWORD):
    client = Client()
    sign_in(client, login, password)
    return name_of(client)
