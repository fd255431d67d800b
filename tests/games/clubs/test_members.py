from contextlib import suppress
from functools import partial

import pytest
from django.core.management import call_command

from accounts import services as accounts
from accounts.models import User
from accounts.signals import StillNeeded
from games.clubs.models import Club, Membership
from games.clubs.services import clubs, members
from games.errors import Refused
from tests.accounts.browsers import form_on
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, link, organisers, url
from tests.games.services.support import at_once
from tests.games.views.markup import read

pytestmark = pytest.mark.django_db


def ban(member, admin):
    assert accounts.ban(User.objects.filter(pk=member.player_id), admin, "Spam") == 1


def act(admin, model, action, *rows, **fields):
    fields |= {"action": action, "_selected_action": [row.pk for row in rows]}
    return browser_of(admin).post(f"/admin/clubs/{model}/", fields, follow=True)


@pytest.mark.parametrize("way_out", ["leave/", "step-down/"])
def test_the_last_organiser_goes_only_after_making_another(way_out):
    ada = founded()
    bob, browser = joined(ada), browser_of(ada.player)
    joined(ada, is_organiser=True, player__is_active=False)
    asked = read(browser.get(url(ada, way_out), follow=True))
    assert "A club needs an organiser" in asked.text
    assert "Make organiser" in asked.by_id("members").text
    assert "A club needs an organiser" in read(browser.post(url(ada, way_out)), 409).text
    browser.post(url(ada, f"members/{bob.pk}/promote/"))
    form = form_on(browser, url(ada, way_out))
    assert [browser.post(url(ada, way_out), form).status_code for _ in range(2)] == [302, 302]
    assert organisers(ada.club) == {bob.player}


def test_a_member_leaves_and_is_then_an_outsider():
    bob = joined(founded())
    browser = browser_of(bob.player)
    assert browser.post(url(bob, "leave/")).url == "/clubs/"
    assert browser.get(url(bob)).status_code == 404


def test_a_pupil_is_not_promoted_and_not_left_without_a_club():
    ada = founded()
    pupil, browser = joined(ada, pupil=True), browser_of(ada.player)
    answers = [browser.post(url(ada, f"members/{pupil.pk}/{to}/")) for to in ("promote", "remove")]
    answers.append(browser_of(pupil.player).post(url(ada, "leave/")))
    assert [answer.status_code for answer in answers] == [409] * 3
    assert not pupil.player.memberships.get().is_organiser


@pytest.mark.parametrize("action", ["promote", "remove"])
def test_an_organiser_has_no_power_over_another_clubs_member(action):
    ada, other = founded(), joined(founded())
    browser_of(ada.player).post(url(ada, f"members/{other.pk}/{action}/"))
    assert not other.player.memberships.get().is_organiser


def test_removal_offers_a_new_link_and_says_when_the_old_one_still_works():
    ada = founded()
    bob, browser = joined(ada), browser_of(ada.player)
    removal = url(ada, f"members/{bob.pk}/remove/")
    assert "checked" in read(browser.get(removal)).by_id("id_renew").attrs
    assert "can join again" in read(browser.post(removal, follow=True)).text
    assert "no longer in the club" in read(browser.post(removal, follow=True)).text

    browser_of(bob.player).post(link(ada))
    browser.post(url(ada, f"members/{bob.player.memberships.get().pk}/remove/"), {"renew": "on"})
    assert browser_of(bob.player).post(link(ada)).status_code == 404


def test_a_club_of_friends_passes_to_its_oldest_member_who_can_take_it(monkeypatch):
    monkeypatch.setattr("games.clubs.selectors.clubs.MOST_CLUBS", 1)
    ada = founded()
    joined(ada, player__is_active=False), joined(ada, player=founded().player)
    heir, _ = joined(ada), joined(ada)
    ban(ada, UserFactory(admin=True))
    assert organisers(ada.club) == {heir.player}


def test_a_ban_passes_a_club_of_friends_on_and_closes_its_link():
    ada = founded()
    bob = joined(ada)
    ban(ada, UserFactory(admin=True))
    assert organisers(ada.club) == {bob.player}
    assert not Club.objects.get().join_code


def test_a_ban_passes_a_class_to_a_superuser_and_an_unban_gives_it_back():
    ada, admin = founded(), UserFactory(admin=True)
    joined(ada), joined(ada, pupil=True)
    ban(ada, admin)
    assert organisers(ada.club) == {admin}
    accounts.unban(User.objects.all(), admin, "A mistake")
    assert organisers(ada.club) == {admin, ada.player}
    assert ada.club.memberships.pupils().count() == 1


def test_a_member_who_is_unbanned_finds_their_club_organised():
    ada, admin = founded(), UserFactory(admin=True)
    bob = joined(ada)
    ban(bob, admin), ban(ada, admin)
    accounts.unban(User.objects.filter(pk=bob.player_id), admin, "A mistake")
    assert organisers(ada.club) == {bob.player}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["leave", "step_down", "remove", "delete", "ban"])
def test_two_organisers_who_go_at_once_leave_the_club_with_one(way):
    ada, admin = founded(), UserFactory(admin=True)
    bob, _ = joined(ada, is_organiser=True), joined(ada)

    def go(one, other):
        with suppress(Refused, StillNeeded):
            {
                "leave": partial(members.leave, one),
                "step_down": partial(members.step_down, one),
                "remove": partial(members.remove, one, other),
                "delete": partial(accounts.delete_player, one.player_id),
                "ban": partial(ban, one, admin),
            }[way]()

    at_once([partial(go, ada, bob), partial(go, bob, ada)])
    assert len(organisers(ada.club)) == 1


@pytest.mark.django_db(transaction=True)
def test_people_who_join_at_once_fill_the_last_place_once(player, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    club = clubs.make_club(player, "4B")

    def join(newcomer):
        with suppress(Refused):
            members.join(newcomer, club)

    at_once([partial(join, one) for one in UserFactory.create_batch(4)])
    assert club.memberships.count() == 2


def test_the_admin_leaves_no_club_without_an_organiser_and_no_pupil_without_a_club():
    ada, admin = founded(), UserFactory(admin=True)
    bob, pupil = joined(ada), joined(ada, pupil=True)
    said = act(admin, "membership", "remove", ada, pupil).text
    assert "A club needs an organiser" in said
    assert "A pupil stays" in said
    act(admin, "membership", "promote", bob, pupil)
    act(admin, "membership", "remove", ada)
    assert set(Membership.objects.all()) == {bob, pupil}
    assert organisers(ada.club) == {bob.player}


def test_the_admin_closes_a_club_and_deletes_it_with_its_pupils():
    ada, admin = founded(), UserFactory(admin=True)
    joined(ada, pupil=True)
    page = browser_of(admin).get(f"/admin/clubs/club/{ada.club_id}/change/")
    assert page.status_code == 200
    assert ada.club.join_code not in page.text
    act(admin, "club", "close_link", ada.club)
    assert not Club.objects.get().join_code
    assert "pupils are deleted with it" in act(admin, "club", "delete_selected", ada.club).text
    act(admin, "club", "delete_selected", ada.club, post="yes")
    assert not Club.objects.exists()
    assert set(User.objects.all()) == {ada.player, admin}


def test_cleanup_mends_what_a_race_left_behind():
    ada, sound = founded(), founded()
    bob, pupil = joined(ada), joined(sound, pupil=True)
    ada.delete(), founded().delete(), UserFactory(pupil=True)
    call_command("cleanup")
    assert set(Club.objects.all()) == {ada.club, sound.club}
    assert organisers(ada.club) == {bob.player}
    assert User.objects.get(kind=User.Kind.PUPIL) == pupil.player
