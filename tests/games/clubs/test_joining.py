import pytest
from django.test import Client

from accounts.models import User
from games.clubs.models import Club
from games.clubs.services import clubs, members
from games.errors import Refused
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, link, url
from tests.games.views.markup import read
from tests.password import PASSWORD
from tests.playing import play

pytestmark = pytest.mark.django_db

NEWCOMER = {"username": "Zoe", "password1": PASSWORD, "password2": PASSWORD}
WRONG = "/join/CCC-CCC-CCC/"


def sign_up_links(response):
    links = [one["href"] for one in read(response).all("a", "href")]
    return [href for href in links if href.startswith("/accounts/signup/")]


def test_a_link_says_what_the_club_will_see_and_only_a_press_joins(signed_in, player):
    ada = founded()
    page = read(signed_in.get(link(ada)))
    assert "even if your account is private" in page.text
    assert ada.name not in page.text
    assert not player.memberships.exists()
    assert [signed_in.post(link(ada)).url for _ in range(2)] == [url(ada)] * 2
    assert not player.memberships.get().is_organiser
    assert signed_in.get(link(ada)).url == url(ada)


@pytest.mark.parametrize(
    "typed",
    [
        "cdf346hjk",
        " CDF 346 HJK\n",
        "cdf\N{EN DASH}346\N{EM DASH}hjk.",
        "\N{FULLWIDTH LATIN CAPITAL LETTER C}DF-346-HJK",
        "Join us: https://example.org/join/CDF-346-HJK/?from=chat",
        "10.0.0.2:8000/JOIN/cdf346hjk",
    ],
)
def test_a_code_is_understood_as_people_type_or_paste_it(client, typed):
    Club.objects.create(name="Chess club", join_code="CDF346HJK")
    assert "Chess club" in read(client.get("/join/", {"code": typed}, follow=True)).text


@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [
        ("", 400, "Type the code"),
        ("---", 400, "has 9 letters and digits"),
        ("CDF-346-HJO", 400, "has “O” in it"),
        ("CDF-346-HJK", 404, "No club has this code"),
    ],
)
def test_a_wrong_code_is_refused_with_its_cause(client, typed, status, cause):
    Club.objects.create(name="Closed to joining")
    assert cause in read(client.get("/join/", {"code": typed}, follow=True), status).text


def test_one_child_who_guesses_locks_out_nobody_else_and_not_for_long(client, clock):
    ada = founded()
    client.get("/join/")
    assert [client.get(WRONG).status_code for _ in range(22)] == [404] * 20 + [429] * 2
    assert client.get(link(ada)).status_code == 429
    assert Client().get(link(ada)).status_code == 200
    clock.advance(minutes=5, seconds=1)
    assert client.get(link(ada)).status_code == 200


def test_guesses_without_cookies_count_for_the_address_and_right_codes_do_not(settings):
    settings.ACCOUNT_RATE_LIMITS = {"wrong_code_at_address": "2/5m/ip"}
    ada = founded()
    paths = [link(ada)] * 3 + [WRONG] * 3
    assert [Client().get(path).status_code for path in paths] == [200, 200, 200, 404, 404, 429]


@pytest.mark.parametrize("change", ["renew", "close"])
def test_an_old_link_stops_working(signed_in, player, change):
    ada = founded()
    browser_of(ada.player).post(url(ada, f"link/{change}/"))
    assert signed_in.post(link(ada)).status_code == 404
    with pytest.raises(Refused, match="stopped working"):
        members.join(player, ada.club)


def test_a_full_club_names_its_limit(signed_in, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 1)
    assert "1 member at most" in read(signed_in.post(link(founded())), 409).text


def test_a_pupil_joins_no_other_club():
    pupil = joined(founded(), pupil=True)
    assert browser_of(pupil.player).post(link(founded())).status_code == 403
    assert pupil.player.memberships.get() == pupil


@pytest.mark.parametrize("signups", ["open", "invite"])
def test_a_guest_is_led_through_sign_up_and_back_with_their_games(client, settings, signups):
    settings.TERCET_SIGNUPS = signups
    ada = founded(is_staff=True)
    client.post("/games/new/")
    assert client.post(link(ada)).url == f"/accounts/login/?next={link(ada)}"
    (sign_up,) = set(sign_up_links(client.get(link(ada))))
    assert client.post(sign_up, NEWCOMER).url == link(ada)
    client.post(link(ada))
    assert ada.club.memberships.get(is_organiser=False).player.games.count() == 1


@pytest.mark.parametrize("signups", ["invite", "off"])
def test_closed_sign_up_refuses_a_visitor_and_no_page_offers_it(client, settings, clock, signups):
    settings.TERCET_SIGNUPS = signups
    client.post("/games/new/")
    guest = User.objects.get()
    results = [play(guest, clock, mode).get_absolute_url() for mode in ("sprint10", "daily")]
    pages = ["/", "/clubs/", "/leaderboards/", "/daily/", "/accounts/login/", "/accounts/settings/"]
    for page in pages + results:
        assert not sign_up_links(client.get(page)), page
    for response in (client.get("/accounts/signup/"), client.post("/accounts/signup/", NEWCOMER)):
        assert "Sign-up is closed" in read(response, 403).text
    assert User.objects.get() == guest


def test_with_sign_up_off_a_link_admits_only_those_who_have_accounts(client, settings):
    settings.TERCET_SIGNUPS = "off"
    ada = founded(is_staff=True)
    assert not sign_up_links(client.get(link(ada)))
    assert client.post("/accounts/signup/", NEWCOMER).status_code == 403
    assert browser_of(UserFactory()).post(link(ada)).url == url(ada)


@pytest.mark.parametrize("change", [clubs.renew_link, clubs.close_link, clubs.delete_club])
def test_an_invitation_ends_with_its_link(client, settings, change):
    settings.TERCET_SIGNUPS = "invite"
    ada = founded(is_staff=True)
    client.get(link(ada))
    assert client.get("/accounts/signup/").status_code == 200
    change(ada.club)
    assert client.post("/accounts/signup/", NEWCOMER).status_code == 403


def test_an_invited_sign_up_sent_twice_ends_signed_in(client, settings):
    settings.TERCET_SIGNUPS = "invite"
    client.get(link(founded(is_staff=True)))
    client.get("/accounts/signup/")
    second = Client()
    second.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    client.post("/accounts/signup/", NEWCOMER)
    assert "Zoe" in read(second.post("/accounts/signup/", NEWCOMER, follow=True)).text


@pytest.mark.parametrize("signups", ["invite", "off"])
def test_unless_sign_up_is_open_only_staff_make_clubs(signed_in, settings, signups):
    settings.TERCET_SIGNUPS = signups
    assert "only staff" in read(signed_in.post("/clubs/new/", {"name": "A"}), 403).text
    browser_of(UserFactory(is_staff=True)).post("/clubs/new/", {"name": "B"})
    assert Club.objects.get().name == "B"
