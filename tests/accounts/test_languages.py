"""Which language a page or a mail is in."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext

from accounts.models import User
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import HTMX, Tab
from tests.password import PASSWORD

pytestmark = pytest.mark.django_db


def browser(language, **options):
    return Client(headers={"Accept-Language": language}, **options)


def said_in(language, english):
    with translation.override(language):
        assert gettext(english) != english
        return gettext(english)


def language_of(response):
    assert (
        read(response, response.status_code).all("html")[0]["lang"] == response["Content-Language"]
    )
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        *[("de-AT", "de"), ("es-MX,en;q=0.5", "es"), ("en-US,de;q=0.5", "en-gb")],
        *[("fr,de;q=0.5", "de"), ("fr", "en-gb"), ("", "en-gb"), ("*", "en-gb"), (";;", "en-gb")],
    ],
)
def test_a_page_follows_the_browser(asked, given):
    response = browser(asked).get("/accounts/login/")
    assert language_of(response) == given
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))
    assert translation.get_language() == "en-gb"


@pytest.mark.parametrize(
    "page", ["/learn/", "/card/", "/accounts/login/?next=/stats/", "/accounts/settings/"]
)
def test_a_visitor_chooses_from_any_page_and_comes_back_to_it(page):
    client = browser("es")
    [link] = read(client.get(page)).all("footer")[0].all("a", "translate")
    assert link.text == "English · Deutsch · Español"
    form = read(client.get(link["href"])).by_id("languages")
    fields = {one["name"]: one["value"] for one in form.all("input")}
    [german] = [one["value"] for one in form.all("button") if one.text == "Deutsch"]

    response = client.post("/accounts/language/", fields | {"language": german}, follow=True)

    assert (response.redirect_chain, language_of(response)) == ([(page, 302)], "de")
    assert client.get("/manifest.webmanifest").json()["lang"] == "de"
    assert language_of(client.post("/accounts/language/", {"language": ""}, follow=True)) == "es"


def test_an_unknown_language_is_refused_and_no_choice_leads_off_the_site(client):
    assert "language" in read(client.post("/accounts/language/", {"language": "fr"}), 400).text
    fields = {"language": "de", "next": "//example.org/"}
    assert client.post("/accounts/language/", fields).url == "/"


def test_a_guests_choice_comes_with_them_when_they_sign_up(client):
    client.post("/accounts/language/", {"language": "es"})
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert User.objects.get(username="ada").language == "es"


@pytest.mark.parametrize(("own", "expected"), [("", "es"), ("de", "de")])
def test_a_choice_made_before_signing_in_stays_unless_the_account_has_one(client, own, expected):
    UserFactory(username="ada", language=own)
    client.post("/accounts/language/", {"language": "es"})
    home = client.post("/accounts/login/", {"login": "ada", "password": PASSWORD}, follow=True)
    assert language_of(home) == expected
    assert said_in(expected, "Successfully signed in as %(name)s.") % {"name": "ada"} in home.text


def test_settings_answer_in_the_new_language_and_keep_it_if_it_is_not_sent(signed_in):
    looks = {"theme": "dark", "colours": "standard", "orientation": "auto"}
    looks |= {"colour_1": "#d42a00", "colour_2": "#00a082", "colour_3": "#4b1e9b"}
    saved = signed_in.post("/accounts/settings/", looks | {"language": "de"}, follow=True)
    assert said_in("de", "Settings saved.") in read(saved).text
    assert language_of(signed_in.post("/accounts/settings/", looks, follow=True)) == "de"


def test_error_pages_and_fragments_follow(signed_in):
    assert language_of(browser("es").get("/", {"a": "\0"})) == "es"
    tab = Tab.started(signed_in)
    User.objects.update(language="de")
    assert language_of(signed_in.get("/nowhere/")) == "de"
    missing = signed_in.get("/nowhere/", headers=HTMX)
    assert missing.text == said_in("de", "There is no page at this address.")
    assert said_in("de", "Found set %(number)s.") % {"number": 1} in read(tab.find()).text


def test_the_admin_stays_english():
    client = browser("de")
    client.force_login(UserFactory(is_staff=True, is_superuser=True, language="es"))
    response = client.get("/admin/")
    assert response["Content-Language"] == "en-gb"
    assert "Log out" in response.text


@pytest.mark.parametrize(("setting", "expected"), [("", "de"), ("es", "es")])
def test_mail_that_a_stranger_causes_is_in_its_readers_language(outbox, setting, expected):
    ada = UserFactory(email="ada@example.org", language=setting)
    EmailAddress.objects.create(user=ada, email=ada.email, verified=True, primary=True)
    browser("de-CH").post("/accounts/login/", {"login": ada.username, "password": PASSWORD})

    page = browser("en").post("/accounts/password/reset/", {"email": ada.email}, follow=True)

    assert language_of(page) == "en-gb"
    [mail] = outbox
    assert mail.subject == f"[Tercet] {said_in(expected, 'Password Reset Email')}"
