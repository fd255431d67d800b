"""Each form of a club, sent from a page that was opened before something changed."""

import pytest

from games.clubs.models import Membership, Round, SignInCard
from games.clubs.services import clubs, members, pupils
from games.clubs.services.cards import issue_card
from tests.games.challenges.attempts import browser_of
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import begin_round, new_round, pupil_of
from tests.playing import finish


@pytest.fixture
def teacher(db, clock):
    teacher = MembershipFactory(is_organiser=True)
    MembershipFactory(club=teacher.club, is_organiser=True)
    return teacher


@pytest.fixture
def zoe(teacher):
    pupil = pupil_of(teacher.club, "Zoë")
    issue_card(pupil)
    return pupil


def _records():
    return (
        list(Membership.objects.order_by("pk").values()),
        list(SignInCard.objects.values()),
        list(Round.objects.values("pk", "challenge__closed_at")),
    )


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (members.step_down, 403),
        (members.leave, 404),
        (lambda teacher: clubs.delete_club(teacher.club), 404),
    ],
)
def test_a_former_organisers_forms_change_nothing(teacher, zoe, change, status):
    client, club = browser_of(teacher.player), teacher.club.get_absolute_url()
    forms = {
        f"{club}pupils/": {"names": "Sam", "checked": "on"},
        f"{club}pupils/cards/": {"pupil": zoe.pk},
        f"{club}pupils/{zoe.pk}/rename/": {"name": "Sam"},
        f"{club}pupils/{zoe.pk}/delete/": {},
        f"{club}rounds/new/": {"mode": "junior"},
        f"{new_round(teacher).get_absolute_url()}close/": {},
    }
    change(teacher)
    before = _records()
    for url, form in forms.items():
        response = client.post(url, form)
        assert (response.status_code, "Zoë" in response.text) == (status, False), url
    assert _records() == before


def test_a_deleted_pupil_is_not_brought_back(teacher, zoe):
    client, page = browser_of(teacher.player), f"{teacher.club.get_absolute_url()}pupils/"
    pupils.delete_pupil(zoe)
    for url in (f"{page}cards/", f"{page}{zoe.pk}/rename/", f"{page}{zoe.pk}/delete/"):
        response = client.post(url, {"pupil": zoe.pk, "name": "Sam"}, follow=True)
        assert "That pupil is not in this club." in response.text
    assert not Membership.objects.pupils().exists()


def test_a_child_whose_new_card_signed_them_out_is_offered_the_card_page(teacher, zoe):
    client, round_ = browser_of(zoe.player), new_round(teacher)
    issue_card(zoe)
    response = client.post(f"{round_.get_absolute_url()}play/", follow=True)
    assert 'href="/card/"' in response.text
    assert not round_.challenge.entries.exists()


def test_a_game_outlives_its_club_and_no_longer_names_it(teacher, zoe, clock):
    round_, ada = new_round(teacher), MembershipFactory(club=teacher.club)
    finish(begin_round(zoe, round_), clock)
    game = begin_round(ada, round_)
    clubs.delete_club(teacher.club)
    finish(game, clock)
    for url in (game.get_absolute_url(), f"{game.get_absolute_url()}review/", "/games/"):
        response = browser_of(ada.player).get(url)
        assert response.status_code == 200
        assert not any(name in response.text for name in ("Zoë", teacher.club.name))
