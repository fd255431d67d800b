import pytest
from django.test import Client

from accounts.models import User
from tests.accounts.visits import name_of, sign_in, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import has_site_look, read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_five_failed_sign_ins_lock_that_name_for_five_minutes(client, player, clock):
    UserFactory(username="Ada")
    for login in ("Ada", "ada", "ADA", " ada", "aDa "):
        assert "don't match" in read(sign_in(client, login, "a guess")).text
    assert "Too many failed sign-ins" in read(sign_in(client)).text
    assert sign_in(Client(), player.username).status_code == 302

    clock.advance(minutes=5, seconds=1)
    sign_in(client)
    assert name_of(client) == "Ada"


def test_the_lock_holds_under_every_name_of_the_site(client):
    UserFactory(username="Ada")
    for _ in range(5):
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client, headers={"Host": "localhost:8001"}).text


def test_the_admin_has_no_sign_in_form_beside_the_limited_one(client):
    UserFactory(username="Ada", admin=True)
    response = client.post("/admin/login/?next=/admin/", {"username": "Ada", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert name_of(client) == ""
    assert client.post(response.url, {"login": "Ada", "password": PASSWORD}).url == "/admin/"


def test_a_class_of_forty_can_play_and_sign_up_from_one_address():
    for number in range(40):
        client = Client()
        assert Tab(client).game.player.is_guest
        sign_up(client, f"pupil{number}")
        assert name_of(client) == f"pupil{number}"


@pytest.mark.parametrize(
    ("action", "arrive"),
    [("guest", lambda client, _: client.post("/games/new/")), ("signup", sign_up)],
)
def test_too_many_newcomers_from_one_address_must_wait(settings, action, arrive):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {action: "1/m/ip"}
    arrive(Client(), "Ada")
    page = read(arrive(Client(), "Bob"), 429)
    assert "Try again in a few minutes" in page.text
    assert has_site_look(page)
    assert User.objects.count() == 1
    assert arrive(Client(REMOTE_ADDR="192.0.2.1"), "Bob").status_code == 302


def test_limits_can_be_turned_off(client, settings):
    settings.ACCOUNT_RATE_LIMITS = False
    UserFactory(username="Ada")
    Tab(client)
    for _ in range(6):
        sign_in(client, password="a guess")
    sign_in(client)
    assert name_of(client) == "Ada"
