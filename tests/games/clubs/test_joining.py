from contextlib import suppress
from functools import partial

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.limits import LIMITS, Limit
from accounts.models import User
from games.clubs.models import Club
from games.clubs.services import members, pupils
from games.errors import Refused
from tests.accounts.browsers import form_on
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, link, url
from tests.games.services.support import at_once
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


def test_guesses_without_cookies_count_for_the_address_and_right_codes_do_not(monkeypatch):
    monkeypatch.setitem(LIMITS, "wrong_code_from_network", Limit(2, minutes=5))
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


@pytest.mark.parametrize("change", ["link/renew/", "link/close/", "delete/"])
def test_an_invitation_ends_with_its_link(client, settings, change):
    settings.TERCET_SIGNUPS = "invite"
    ada = founded(is_staff=True)
    client.get(link(ada))
    assert client.get("/accounts/signup/").status_code == 200
    browser_of(ada.player).post(url(ada, change))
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


def reopen(organiser):
    """The club's page, once they have given it a new link."""
    page = browser_of(organiser.player).post(url(organiser, "link/renew/"), follow=True)
    organiser.club.refresh_from_db()
    return read(page).by_id("invitation").text


def test_adding_pupils_closes_joining(signed_in, player):
    ada = founded()
    assert signed_in.get(link(ada)).status_code == 200
    browser_of(ada.player).post(url(ada, "pupils/"), {"names": "Zoë", "checked": "1"})
    assert ada.club.has_pupils()
    assert signed_in.post(link(ada)).status_code == 404
    assert not player.memberships.exists()


def test_reopened_a_class_admits_one_person_who_may_press_twice(signed_in, player):
    ada = founded()
    pupils.enrol(ada.club, ["Zoë"])
    assert "lets one person in" in reopen(ada)
    assert browser_of(ada.player).post(link(ada)).url == url(ada)
    form = form_on(signed_in, link(ada))
    for _ in range(2):
        assert "Chess club" in read(signed_in.post(link(ada), form, follow=True)).text
    stranger = browser_of(UserFactory())
    stranger.get("/join/")
    assert stranger.post(link(ada)).status_code == 404
    assert ada.club.memberships.filter(is_organiser=False, pupil_name="").get().player == player


@pytest.mark.django_db(transaction=True)
def test_of_people_who_join_a_class_at_once_one_gets_in():
    ada = founded()
    pupils.enrol(ada.club, ["Zoë"])
    reopen(ada)

    def join(newcomer):
        with suppress(Refused):
            members.join(newcomer, ada.club)

    at_once([partial(join, one) for one in UserFactory.create_batch(4)])
    assert ada.club.memberships.count() == 3


def is_invited_by(organiser):
    visitor = Client()
    visitor.get(link(organiser))
    return visitor.get("/accounts/signup/").status_code == 200


def test_a_club_from_before_sign_up_closed_invites_nobody(settings):
    ada = founded()
    settings.TERCET_SIGNUPS = "invite"
    assert not is_invited_by(ada)
    assert "already have an account" in reopen(ada)
    assert not is_invited_by(ada)
    assert browser_of(UserFactory()).post(link(ada)).url == url(ada)


def test_in_a_club_of_staff_only_their_own_link_invites(settings):
    settings.TERCET_SIGNUPS = "invite"
    ada = founded(is_staff=True)
    reopen(joined(ada, is_organiser=True))
    assert not is_invited_by(ada)
    assert "already have an account" not in reopen(ada)
    assert is_invited_by(ada)
    User.objects.update(is_staff=False)
    assert not is_invited_by(ada)


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_closes_classes_and_keeps_only_the_invitations_of_staff(settings):
    school, friends, staff = founded(), founded(), founded(is_staff=True)
    joined(school, pupil=True), joined(friends, player__is_staff=True)
    MigrationExecutor(connection).migrate([("clubs", "0001_initial")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    settings.TERCET_SIGNUPS = "invite"
    assert set(Club.objects.exclude(join_code="")) == {friends.club, staff.club}
    assert [is_invited_by(one) for one in (friends, staff)] == [False, True]
