"""Pupils move to another of their organiser's clubs."""

import pytest
from django.test import Client

from games.clubs.models import Club
from games.clubs.selectors.progress import page_about
from games.clubs.services import clubs, members
from games.clubs.services.cards import card_with_link, issue_card
from games.clubs.services.moving import move_pupils
from games.errors import Refused
from tests.games.challenges.attempts import browser_of
from tests.games.views.markup import read
from tests.playing import finish, play

from .factories import MembershipFactory
from .rounds import begin_round, finish_round, new_round, page_for, pupil_of, table

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def old():
    return MembershipFactory(is_organiser=True)


@pytest.fixture
def new(old):
    return MembershipFactory(
        player=old.player, is_organiser=True, club__join_code="ABCDEFGH", club__language="de"
    )


@pytest.fixture
def ada(old):
    return pupil_of(old.club, "Ada")


@pytest.fixture
def ben(old):
    return pupil_of(old.club, "Ben")


def address(old):
    return f"{old.club.get_absolute_url()}pupils/move/"


def move(old, new, client=None, **fields):
    client = client or browser_of(old.player)
    return client.post(address(old), {"club": new.club.uuid, **fields}, follow=True)


def names(organiser):
    return sorted(organiser.club.memberships.pupils().values_list("pupil_name", flat=True))


def test_a_class_moves_with_its_games_and_cards_and_outlives_its_old_club(
    old, new, ada, ben, clock
):
    card, round_ = issue_card(ada), new_round(old)
    game = finish_round(ada, round_, clock, 4000)
    clock.advance(days=1)

    assert "2 pupils have moved to this club." in move(old, new, everyone="on").text
    assert table(old, round_) == []
    clubs.delete_club(old.club)

    ada.refresh_from_db()
    assert names(new) == ["Ada", "Ben"]
    assert "Games 1" in page_for(new, page_about(ada)).by_id("member-figures").text
    assert browser_of(new.player).get(f"{game.get_absolute_url()}review/").status_code == 200
    assert Club.objects.get().join_code == ""
    tablet = Client()
    tablet.post("/card/", {"key": card.key})
    reply = tablet.get(new.club.get_absolute_url())
    assert (reply.status_code, reply["Content-Language"]) == (200, "de")


def test_only_the_ticked_pupils_of_this_club_move(old, new, ada, ben):
    outsider, friend = MembershipFactory(pupil=True), MembershipFactory(club=old.club)
    move(old, new, pupil=[ada.pk, outsider.pk, friend.pk, "x", "9" * 30])
    assert (names(old), names(new)) == (["Ben"], ["Ada"])
    assert new.club.memberships.count() == 2
    assert "Tick the pupils" in move(old, new).text


def test_a_game_in_a_running_round_can_be_finished(old, new, ada, clock):
    game = begin_round(ada, new_round(old))
    move(old, new, everyone="on")
    reply = browser_of(ada.player).get(finish(game, clock).get_absolute_url())
    assert reply.status_code == 200
    assert old.club.name not in reply.text


def test_the_old_clubs_other_organisers_lose_sight_and_the_new_gain_it(old, new, ada, clock):
    review = f"{play(ada.player, clock, 'sprint10').get_absolute_url()}review/"
    colleagues = [MembershipFactory(club=one.club, is_organiser=True) for one in (old, new)]

    def answers():
        return [browser_of(one.player).get(review).status_code for one in colleagues]

    assert answers() == [200, 404]
    assert "may have copies of the cards" in page_for(old, address(old)).text
    move(old, new, everyone="on")
    assert answers() == [404, 200]


@pytest.mark.parametrize(
    ("follows", "fields", "works"),
    [(False, {}, False), (False, {"keep_cards": "on"}, True), (True, {}, True)],
)
def test_cards_end_if_an_organiser_stays_behind(old, new, ada, ben, follows, fields, works):
    colleague = MembershipFactory(club=old.club, is_organiser=True)
    MembershipFactory(club=new.club, player=colleague.player, is_organiser=follows)
    adas, bens = issue_card(ada), issue_card(ben)
    reply = move(old, new, pupil=ada.pk, **fields)
    assert (card_with_link(adas.key) is not None) == works
    assert ("cards have ended" in reply.text) != works
    assert card_with_link(bens.key)


def test_a_clash_of_names_moves_nobody_and_keeps_the_ticks(old, new, ada, ben):
    pupil_of(new.club, "BEN")
    page = read(move(old, new, pupil=[ada.pk, ben.pk]))
    assert "these names: Ben." in page.text
    assert len(page.by_id("to-move").all(having="checked")) == 2
    assert names(old) == ["Ada", "Ben"]
    assert Club.objects.get(pk=new.club_id).join_code


def test_a_full_club_takes_nobody(old, new, ada, ben, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    assert "not enough room" in move(old, new, everyone="on").text
    assert names(new) == []


def test_it_takes_an_organiser_of_both_clubs(old, new, ada):
    for target in (old, MembershipFactory(player=old.player), MembershipFactory(is_organiser=True)):
        assert "Choose another club" in move(old, target, everyone="on").text
    member = MembershipFactory(club=old.club)
    assert move(member, new, everyone="on").status_code == 403
    new.club.memberships.update(is_organiser=False)
    with pytest.raises(Refused):
        move_pupils(old, new, [ada.pk])
    assert "Make that club first." in page_for(old, address(old)).text
    assert names(old) == ["Ada"]


def test_a_double_press_gets_one_answer_and_a_stale_page_is_told(old, new, ada, ben):
    client = browser_of(old.player)
    client.get(address(old))
    for _ in range(2):
        assert "1 pupil has moved" in move(old, new, client, pupil=ada.pk).text
    assert "no longer in this club" in move(old, new, pupil=ada.pk).text
    assert (names(old), names(new)) == (["Ben"], ["Ada"])


def test_a_pupil_who_moves_while_the_old_club_is_deleted_is_spared(old, new, ada, ben, monkeypatch):
    def move_first(batches):
        move_pupils(old, new, [ada.pk])
        return batches

    monkeypatch.setattr(clubs, "paced", move_first)
    clubs.delete_club(old.club)
    assert names(new) == ["Ada"]
