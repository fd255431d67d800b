from copy import deepcopy

import pytest
from django.test import Client

from accounts.models import User
from games.challenges.models import Challenge, Entry
from games.challenges.services import fresh_challenge
from games.clubs.models import Club
from games.engine import get_mode
from games.models import Game
from tests.accounts.browsers import form_on, same_browser
from tests.accounts.recovery import (
    EMAIL,
    NEW_EMAIL,
    TWICE_NEW,
    link_in,
    open_reset_form,
    signs_in_to,
)
from tests.accounts.visits import NEW_PASSWORD, name_of, sign_in, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.services.support import at_once
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("outbox")]

SIGN_UP = {"username": "Ada", "email": EMAIL, "password1": PASSWORD, "password2": PASSWORD}


def twin_of(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin


@pytest.fixture(params=["first reply kept", "first reply dropped", "at once"])
def click_twice(request):
    """Gives the browser as the second reply leaves it, and the page that it leads to."""

    def click(client, path, fields):
        client.get("/accounts/settings/")
        fields = fields | {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
        first = twin_of(client)
        second = first if request.param == "first reply kept" else twin_of(client)
        clicks = [lambda: first.post(path, fields), lambda: second.post(path, fields)]
        replies = at_once(clicks) if request.param == "at once" else [one() for one in clicks]
        assert [reply.status_code for reply in replies] == [302, 302]
        assert replies[0].url == replies[1].url
        return second, read(second.get(replies[1].url)).text

    return click


@pytest.fixture
def ada(client):
    sign_up(client, email=EMAIL)
    return client


def test_signing_up_twice_signs_in_with_the_guests_games(client, outbox, click_twice):
    tab = Tab.started(client)
    User.objects.update(hide_clock=True)
    browser, _ = click_twice(client, "/accounts/signup/", SIGN_UP | {"next": tab.url})
    assert name_of(browser) == "Ada"
    assert Game.objects.get().player == User.objects.get()
    assert User.objects.get().hide_clock
    assert len(outbox) == 1


def test_signing_in_twice_signs_in_with_the_guests_games(client, click_twice):
    UserFactory(username="Ada")
    Tab.started(client)
    browser, _ = click_twice(client, "/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert name_of(browser) == "Ada"
    assert Game.objects.get().player == User.objects.get()


def test_a_second_sign_in_says_what_became_of_the_games_in_place_of_the_first(client):
    laptop = Client()
    sign_up(laptop)
    Tab.started(laptop).find()
    client.get("/accounts/login/")
    Tab.started(client)
    sign_in(same_browser(client), "Ada")
    page = client.get(sign_in(client, "Ada").url).content.decode()
    assert "You already had a Classic game in progress" in page
    assert f'<a href="{Game.objects.running().get().get_absolute_url()}">Go on' in page


def test_changing_the_password_twice_says_so_and_stays_signed_in(ada, click_twice):
    fields = TWICE_NEW | {"oldpassword": PASSWORD}
    browser, page = click_twice(ada, "/accounts/password/change/", fields)
    assert "Password successfully changed" in page
    assert name_of(browser) == signs_in_to("Ada", NEW_PASSWORD) == "Ada"


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_resetting_twice_says_that_it_worked(ada, outbox, click_twice, is_signed_in):
    ada.post(link_in(outbox[-1]))
    client = ada if is_signed_in else Client()
    _, page = click_twice(client, open_reset_form(client, outbox), TWICE_NEW)
    assert "You can use your new password now" in page
    assert signs_in_to("Ada", NEW_PASSWORD) == "Ada"


def test_deleting_twice_says_that_it_worked(ada, click_twice):
    _, page = click_twice(ada, "/accounts/delete/", {"password": PASSWORD})
    assert page.count("are deleted") == 1
    assert not User.objects.exists()


def test_confirming_an_address_twice_says_that_it_worked(ada, outbox, click_twice):
    _, page = click_twice(ada, link_in(outbox[-1]), {})
    assert f"You have confirmed {EMAIL}" in page


def test_asking_for_an_address_twice_leaves_every_link_working(ada, outbox, click_twice):
    fields = {"action_add": "", "email": NEW_EMAIL, "password": PASSWORD}
    click_twice(ada, "/accounts/email/", fields)
    ada.post(link_in(next(one for one in outbox if one.to == [NEW_EMAIL])))
    assert User.objects.get().email == NEW_EMAIL


@pytest.mark.parametrize(
    ("page", "fields", "model"),
    [("/challenges/", {"mode": "junior"}, Challenge), ("/clubs/", {"name": "4B"}, Club)],
)
def test_two_presses_make_one_and_a_fresh_page_another(signed_in, click_twice, page, fields, model):
    for made in (1, 2):
        click_twice(signed_in, f"{page}new/", fields | form_on(signed_in, page))
        assert model.objects.count() == made


def test_a_script_makes_a_challenge_with_each_request(signed_in):
    signed_in.get("/challenges/")
    assert len({signed_in.post("/challenges/new/", {"mode": "junior"}).url for _ in range(2)}) == 2


def test_a_first_visitor_who_starts_twice_is_one_guest_with_one_entry(client, player, click_twice):
    page = fresh_challenge(player, get_mode("junior")).get_absolute_url()
    browser, _ = click_twice(client, f"{page}play/", {"nickname": "Bo"} | form_on(client, page))
    assert Entry.objects.get().player == User.objects.get(kind="guest")
    assert browser.get(Game.objects.get().get_absolute_url()).status_code == 200


def test_deleting_a_club_twice_says_that_it_worked(signed_in, click_twice):
    page = signed_in.post("/clubs/new/", {"name": "4B"}).url + "delete/"
    _, text = click_twice(signed_in, page, form_on(signed_in, page))
    assert "The club is deleted" in text


def test_a_form_sent_again_after_signing_out_signs_nobody_in(signed_in):
    fields = {"name": "4B"} | form_on(signed_in, "/clubs/")
    signed_in.post("/clubs/new/", fields)
    signed_in.post("/accounts/logout/")
    signed_in.post("/clubs/new/", fields)
    assert name_of(signed_in) == ""


def test_the_same_sign_up_from_another_browser_is_refused():
    for browser in (Client(), Client()):
        browser.get("/accounts/signup/")
        response = sign_up(browser)
    assert "username is taken" in read(response).text
    assert name_of(browser) == ""


@pytest.mark.parametrize("since", [{"is_active": False}, {"password": "!"}])
def test_a_sign_up_sent_again_does_not_get_past_a_ban_or_a_reset(client, since):
    client.get("/accounts/signup/")
    sign_up(deepcopy(client))
    User.objects.update(**since)
    assert "username is taken" in read(sign_up(client)).text


@pytest.mark.parametrize("send", [sign_up, sign_in])
def test_signing_up_or_in_needs_the_csrf_token(send):
    assert send(Client(enforce_csrf_checks=True)).status_code == 403
