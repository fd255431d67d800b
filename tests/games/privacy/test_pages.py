from urllib.robotparser import RobotFileParser

import pytest

from config.environment import Mail
from tests.games.clubs.organising import founded, link

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("setting", "value", "sentence"),
    [
        ("TERCET_MAIL", Mail("mail.invalid", 25, "", "", False, False, ""), "need not give an"),
        ("TERCET_SIGNUPS", "invite", "you need a club"),
        ("TERCET_SIGNUPS", "off", "not taking new accounts"),
        ("SESSION_COOKIE_AGE", 30 * 24 * 3600, "no game for 30 days"),
        ("TERCET_DAILY_BACKUPS", 7, "keeps the last 7"),
        ("TERCET_CONTACT", "Ms Okafor, room 4", "Ms Okafor, room 4"),
    ],
)
def test_the_privacy_page_follows_the_settings(client, settings, setting, value, sentence):
    assert sentence not in client.get("/privacy/").text
    setattr(settings, setting, value)
    assert sentence in client.get("/privacy/").text


def test_the_privacy_page_has_the_defaults_and_sets_no_cookie(client):
    page = client.get("/privacy/")

    for words in ("sends no email", "for 90 days", "within 10 minutes", "Ask your teacher"):
        assert words in page.text
    assert not page.cookies


def test_signing_up_and_joining_link_to_it(client):
    for path in ("/accounts/signup/", link(founded())):
        assert 'href="/privacy/"' in client.get(path).text.partition("</main>")[0]


def test_crawlers_are_kept_off_private_pages_but_chats_can_preview_a_challenge(client):
    response, rules = client.get("/robots.txt"), RobotFileParser()
    rules.parse(response.text.splitlines())

    assert response["Content-Type"].startswith("text/plain")
    for path in ("/games/1/review/", "/clubs/1/", "/card/key/", "/join/code/"):
        assert not rules.can_fetch("Googlebot", path)
        assert not rules.can_fetch("Twitterbot", path)
    for path in ("/", "/learn/", "/daily/", "/privacy/"):
        assert rules.can_fetch("Googlebot", path)
    assert not rules.can_fetch("Googlebot", "/challenges/1/")
    assert rules.can_fetch("Twitterbot", "/challenges/1/")
