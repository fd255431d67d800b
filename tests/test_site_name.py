"""The host's name and contact reach all that players read, and stay text there."""

import re
from email import message_from_bytes, policy

import pytest
from django.test import RequestFactory
from django.utils.html import escape

from config.common.errors import error_page
from config.environment import Mail, Site
from tests.every_page import every_page
from tests.games.clubs.organising import browser_of, founded, url

NAME, CONTACT = 'Zoë\'s "<b>" 100%s {{ & }}', "Ask <i>Zoë</i> & 5%d"

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def named(settings):
    settings.TERCET_SITE_NAME, settings.TERCET_CONTACT = NAME, CONTACT


def test_every_page_has_the_hosts_name_as_text_and_never_ours(client, clock):
    for player, paths in every_page(clock):
        browser = browser_of(player) if player else client
        for path in paths:
            page = browser.get(path, follow=True).text
            assert f"· {escape(NAME)}</title>" in page, path
            assert not re.search("Tercet|<i>Zoë|&amp;lt;", page), path
            assert NAME not in page, path


def test_what_is_drawn_without_a_request_has_the_name(client):
    request = RequestFactory().get("/")
    request.htmx = False

    assert f"<span>{escape(NAME)}</span>" in error_page(request, 500, "").text
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert client.get("/service-worker-en-gb.js").text.count("&lt;b&gt;") == 2


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("it@example.org", '<a href="mailto:it@example.org">it@example.org</a>'),
        ("https://example.org/help", '<a href="https://example.org/help"'),
        ("javascript:alert(1)", "javascript:alert(1)"),
        (CONTACT, escape(CONTACT)),
    ],
)
def test_the_footer_links_a_contact_only_if_it_is_an_address(client, settings, contact, shown):
    settings.TERCET_CONTACT = contact

    assert f"Contact: {shown}" in client.get("/").text


def test_a_card_has_both():
    teacher = founded()
    form = {"names": "Ming", "checked": "true"}

    sheet = browser_of(teacher.player).post(url(teacher, "pupils/"), form).text
    card = sheet.partition('class="sign-in-card"')[2].partition("</li>")[0]

    assert escape(NAME) in card
    assert escape(CONTACT) in card


def test_a_sheet_of_puzzles_and_its_key_have_the_name(client):
    papers = client.get("/print/", follow=True).text.partition('id="papers"')[2]

    assert papers.partition("</main>")[0].count(escape(NAME)) == 2


def test_mail_has_both_as_they_were_written(client, settings, mailoutbox):
    settings.TERCET_SITE = Site("http://example.org", "example.org", is_https=False)
    settings.TERCET_MAIL = Mail("mail.invalid", 25, "", "", False, False, "club@example.org")
    passwords = dict.fromkeys(("password1", "password2"), "plum tiger kettle")

    client.post("/accounts/signup/", {"username": "ada", "email": "ada@example.org", **passwords})
    mail = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)

    assert mail["Subject"].strip() == f"[{NAME}] Confirm your email"
    assert mail.get_content().startswith(f"Hello from {NAME}!")
    assert mail.get_content().endswith(f"\nContact: {CONTACT}")
