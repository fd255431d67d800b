"""What becomes of a club, its pupils and their cards when someone stops organising it."""

from contextlib import suppress
from functools import partial

import pytest

from accounts import services as accounts
from accounts.locks import AccountChanged
from accounts.models import User
from accounts.signals import StillNeeded, player_leaving
from games.clubs.models import Club
from games.clubs.services import clubs
from games.clubs.services.cards import card_with_words, issue_card
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, organisers, url
from tests.games.services.support import at_once
from tests.games.views.markup import read
from tests.password import PASSWORD
from tests.playing import play

pytestmark = pytest.mark.django_db

DELETE = "/accounts/delete/"


class School:
    """Two organisers, and a pupil who is signed in and has a card."""

    def __init__(self):
        self.ada, self.admin = founded("4B <i>"), UserFactory(admin=True)
        self.bob, self.pupil = joined(self.ada, is_organiser=True), joined(self.ada, pupil=True)
        self.issue()

    def issue(self):
        self.words = issue_card(self.pupil).words
        self.tablet = browser_of(User.objects.get(pk=self.pupil.player_id))

    def ways_in(self):
        """Whether the card works, and whether the session does."""
        return bool(card_with_words(self.words)), self.tablet.get(url(self.ada)).status_code == 200

    def remove(self, member, **fields):
        page = url(self.ada, f"members/{member.pk}/remove/")
        return browser_of(self.ada.player).post(page, fields, follow=True)

    def act(self, model, action, *rows, **fields):
        fields |= {"action": action, "_selected_action": [row.pk for row in rows]}
        return browser_of(self.admin).post(f"/admin/{model}/", fields, follow=True)

    def delete(self, *members, **fields):
        players = [member.player for member in members]
        return self.act("accounts/user", "delete_selected", *players, **fields)

    def ban(self, member):
        accounts.ban(User.objects.filter(pk=member.player_id), self.admin, "Left the school")


@pytest.fixture
def school():
    return School()


WAYS_OUT = {
    "removed": lambda s: s.remove(s.bob),
    "leaves": lambda s: browser_of(s.bob.player).post(url(s.bob, "leave/"), {"keep_cards": "on"}),
    "steps down": lambda s: browser_of(s.bob.player).post(url(s.bob, "step-down/")),
    "deletes account": lambda s: browser_of(s.bob.player).post(DELETE, {"password": PASSWORD}),
    "removed by an admin": lambda s: s.act("clubs/membership", "remove", s.bob),
    "deleted by an admin": lambda s: s.delete(s.bob, post="yes"),
    "banned": lambda s: s.ban(s.bob),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_cards_and_pupils_sessions_end_when_an_organiser_goes(school, way):
    elsewhere = School()
    assert school.ways_in() == (True, True)
    WAYS_OUT[way](school)
    assert organisers(school.ada.club) == {school.ada.player}
    assert (school.ways_in(), elsewhere.ways_in()) == ((False, False), (True, True))
    assert read(browser_of(school.ada.player).get(url(school.ada))).by_id("needs-cards")


@pytest.mark.parametrize("way", WAYS_OUT)
def test_an_organiser_who_goes_cannot_come_back_by_a_link_that_they_opened(school, way):
    browser_of(school.bob.player).post(url(school.bob, "link/renew/"))
    code = Club.objects.get(pk=school.bob.club_id).join_code
    assert code
    WAYS_OUT[way](school)
    second_account = browser_of(UserFactory())
    second_account.post(f"/join/{code}/")
    assert second_account.get(url(school.ada)).status_code == 404


@pytest.mark.parametrize("way", WAYS_OUT)
def test_cards_outlast_a_member_who_never_organised(school, way):
    school.ada.club.memberships.filter(pk=school.bob.pk).update(is_organiser=False)
    WAYS_OUT[way](school)
    assert school.ways_in() == (True, True)


@pytest.mark.parametrize("by_admin", [False, True])
def test_whoever_removes_an_organiser_can_keep_the_cards(school, by_admin):
    if by_admin:
        school.act("clubs/membership", "remove_keeping_cards", school.bob)
    else:
        school.remove(school.bob, keep_cards="on")
    assert not school.bob.player.memberships.exists()
    assert school.ways_in() == (True, True)


def test_each_page_says_beforehand_that_the_cards_will_end(school):
    browser = browser_of(school.bob.player)
    for page in (url(school.bob, "leave/"), url(school.bob, "step-down/"), DELETE):
        assert "will stop working" in read(browser.get(page)).text
    removal = read(browser.get(url(school.bob, f"members/{school.ada.pk}/remove/")))
    assert "needs a new card" in removal.text
    assert "checked" not in removal.by_id("id_keep_cards").attrs
    assert "ends the sign-in cards" in school.delete(school.bob).text


def test_cards_made_after_a_ban_outlast_the_banned_account(school):
    school.ban(school.bob)
    school.issue()
    User.objects.get(pk=school.bob.player_id).save()
    school.delete(school.bob, post="yes")
    assert not User.objects.filter(pk=school.bob.player_id).exists()
    assert school.ways_in() == (True, True)


@pytest.mark.parametrize("way", sorted(WAYS_OUT.keys() - {"removed", "banned"}))
def test_the_last_organiser_is_refused_and_nothing_is_lost(school, way, clock):
    school.ada.delete()
    game = play(school.bob.player, clock)
    WAYS_OUT[way](school)
    assert organisers(school.bob.club) == {school.bob.player}
    assert school.bob.player.games.get() == game
    assert school.ways_in() == (True, True)


def test_an_account_goes_once_its_club_is_handed_on_and_takes_only_empty_clubs():
    ada = founded("Friends <i>", admin=True)
    UserFactory(admin=True)
    bob, browser = joined(ada), browser_of(ada.player)
    joined(ada, is_organiser=True, player__is_active=False)
    clubs.make_club(ada.player, "Empty")
    for page in (browser.get(DELETE), browser.post(DELETE, {"password": PASSWORD})):
        assert "Friends <i> needs an organiser" in read(page).by_id("obstacles").text
    assert User.objects.get(pk=ada.player_id).is_superuser
    assert Club.objects.count() == 2

    browser.post(url(ada, f"members/{bob.pk}/promote/"))
    assert "Empty has nobody else in it" in read(browser.get(DELETE)).text
    browser.post(DELETE, {"password": PASSWORD})
    assert not User.objects.filter(pk=ada.player_id).exists()
    assert organisers(Club.objects.get()) == {bob.player}


def test_the_admin_is_told_which_club_keeps_a_player(school):
    school.bob.delete()
    other, why = joined(school.ada), "4B <i> needs an organiser"
    page = f"/admin/accounts/user/{school.ada.player_id}/delete/"
    assert why in read(browser_of(school.admin).post(page, {"post": "yes"}, follow=True)).text
    assert f"1 player will be kept. {why}" in read(school.delete(school.ada, other)).text
    said = read(school.delete(school.ada, other, post="yes")).text
    assert "deleted 1 player" in said
    assert f"Kept 1 player. {why}" in said
    assert set(school.ada.club.memberships.all()) == {school.ada, school.pupil}


def test_of_two_organisers_in_one_selection_one_is_kept(school):
    said = read(school.delete(school.ada, school.bob, post="yes")).text
    (kept,) = organisers(school.ada.club)
    assert "deleted 1 player" in said
    assert f"Kept {kept}. 4B <i> needs an organiser" in said
    assert school.ada.club.has_pupils()


def test_a_club_made_while_an_account_is_being_deleted_goes_with_it(player):
    def make_club(**kwargs):
        clubs.make_club(player, "Too late")

    player_leaving.connect(make_club)
    try:
        accounts.delete_player(player.pk)
    finally:
        player_leaving.disconnect(make_club)
    assert (Club.objects.count(), User.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
def test_a_deletion_that_crosses_new_clubs_leaves_none(player):
    def make_club(name):
        with suppress(AccountChanged):
            clubs.make_club(player, name)

    at_once([partial(accounts.delete_player, player.pk), *(partial(make_club, n) for n in "ABC")])
    assert (Club.objects.count(), User.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
def test_of_two_organisers_deleted_at_once_one_stays_with_their_games(school, clock):
    def delete(member):
        with suppress(StillNeeded):
            accounts.delete_player(member.player_id)

    for member in (school.ada, school.bob):
        play(member.player, clock)
    at_once([partial(delete, school.ada), partial(delete, school.bob)])
    (kept,) = organisers(school.ada.club)
    assert kept.games.count() == 1
    assert school.ada.club.has_pupils()
