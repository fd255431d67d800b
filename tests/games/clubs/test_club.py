import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.services import delete_together
from games.challenges.models import Challenge
from games.clubs.models import Club
from games.clubs.services import clubs, rounds
from games.engine import MODES
from games.models import Game
from games.services.lifecycle import start_game
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, link, organisers, url
from tests.games.views.markup import read
from tests.playing import finish, play

pytestmark = pytest.mark.django_db


def test_a_new_club_shows_its_organiser_what_to_do_and_how_to_invite(signed_in, player):
    page = read(signed_in.post("/clubs/new/", {"name": "  Class\t4 <b> 小明\u202e "}, follow=True))
    club = Club.objects.get()
    assert club.name == page.all("h1")[0].text == "Class 4 <b> 小明"
    assert organisers(club) == {player}
    page = read(signed_in.get(page.by_id("first-steps").all("a")[0]["href"]))
    code = page.by_id("join-code").text
    assert code.replace("-", "") == club.join_code
    assert page.by_id("join-link").text.endswith(f"/join/{code}/")
    assert page.by_id("invitation").all("svg")
    assert "1 member Organiser" in read(signed_in.get("/clubs/")).by_id("clubs").text


def test_a_double_press_makes_one_club_but_the_name_can_be_used_again_later(signed_in, clock):
    signed_in.get("/clubs/")
    first, second = (signed_in.post("/clubs/new/", {"name": "4B"}).url for _ in range(2))
    clock.advance(minutes=3)
    assert first == second != signed_in.post("/clubs/new/", {"name": "4B"}).url


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" \u200b", "Give the club a name"), ("x" * 61, "up to 60"), ("a" + "\u0489" * 9, "marks")],
)
def test_a_bad_name_is_refused_with_its_cause(signed_in, name, cause):
    assert cause in read(signed_in.post("/clubs/new/", {"name": name}), 400).text
    assert not Club.objects.exists()


def test_visitors_guests_and_pupils_make_no_club(client):
    pupil = joined(founded(), pupil=True)
    assert client.post("/clubs/new/", {"name": "A"}).url == "/accounts/login/?next=/clubs/"
    client.post("/games/new/")
    assert client.post("/clubs/new/", {"name": "A"}).url == "/accounts/login/?next=/clubs/"
    assert browser_of(pupil.player).post("/clubs/new/", {"name": "A"}).status_code == 403
    assert Club.objects.count() == 1


def test_the_limit_on_clubs_is_named_on_making_one_and_on_promotion(monkeypatch):
    monkeypatch.setattr("games.clubs.selectors.clubs.MOST_CLUBS", 1)
    ada, bob = founded(), founded()
    member = joined(ada, player=bob.player)
    for response in (
        browser_of(bob.player).post("/clubs/new/", {"name": "Another"}),
        browser_of(ada.player).post(url(ada, f"members/{member.pk}/promote/")),
    ):
        assert "can organise 1 club at most" in read(response, 409).text
    assert bob.player.memberships.filter(is_organiser=True).count() == 1


@pytest.mark.parametrize(
    "page",
    [
        "settings/",
        "rename/",
        "delete/",
        "link/renew/",
        "link/close/",
        "members/{}/promote/",
        "members/{}/remove/",
    ],
)
def test_only_an_organiser_changes_a_club(page):
    ada = founded()
    member, pupil = joined(ada), joined(ada, pupil=True)
    before = list(Club.objects.values()), list(ada.club.memberships.values())
    players = (member.player, pupil.player, UserFactory(admin=True))
    address = url(ada, page.format(member.pk))
    answers = [one.post(address, {"name": "X"}) for one in (*map(browser_of, players), Client())]
    assert [answer.status_code for answer in answers] == [403, 403, 404, 302]
    assert (list(Club.objects.values()), list(ada.club.memberships.values())) == before


def test_members_and_pupils_see_who_is_in_the_club_but_not_its_code():
    ada = founded()
    for member in (joined(ada), joined(ada, pupil=True)):
        response = browser_of(member.player).get(url(ada))
        assert ada.name in read(response).by_id("members").text
        assert ada.club.join_code not in response.text.replace("-", "")


def test_a_club_is_renamed():
    ada = founded()
    browser = browser_of(ada.player)
    assert browser.post(url(ada, "rename/"), {"name": ""}).status_code == 400
    page = read(browser.post(url(ada, "rename/"), {"name": "Zoë's"}, follow=True))
    assert page.all("h1")[0].text == "Zoë's"


def test_deleting_asks_first_takes_the_pupils_and_leaves_the_members_their_games(clock):
    ada = founded()
    member, pupil = joined(ada), joined(ada, pupil=True)
    play(pupil.player, clock, "sprint10")
    game = rounds.play_round(member, rounds.start_round(ada, MODES["sprint10"], is_relaxed=False))
    start_game(member.player, game.uuid)
    finish(game, clock)
    browser = browser_of(ada.player)

    assert "Its 1 pupil is deleted" in read(browser.get(url(ada, "delete/"))).text
    assert [browser.post(url(ada, "delete/")).url for _ in range(2)] == ["/clubs/"] * 2
    assert not Club.objects.exists()
    assert set(User.objects.all()) == {ada.player, member.player}
    assert Game.objects.get() == game
    assert browser_of(member.player).get(game.get_absolute_url()).status_code == 200
    challenge, outsider = Challenge.objects.get(), browser_of(UserFactory())
    assert not challenge.is_open
    assert outsider.get(challenge.get_absolute_url()).status_code == 404
    assert outsider.post(f"{challenge.get_absolute_url()}play/").status_code == 404
    assert outsider.get(link(ada)).status_code == 404


def test_a_deletion_that_is_cut_short_leaves_an_organiser_to_finish_it(monkeypatch):
    ada = founded()
    first, _ = joined(ada, pupil=True), joined(ada, pupil=True)

    def delete_one(player_ids):
        if player_ids != [first.player_id]:
            raise KeyboardInterrupt
        delete_together(player_ids)

    with monkeypatch.context() as patch:
        patch.setattr(clubs, "BATCH_ROWS", 1)
        patch.setattr(clubs, "delete_together", delete_one)
        with pytest.raises(KeyboardInterrupt):
            clubs.delete_club(ada.club)
    browser_of(ada.player).post(url(ada, "delete/"))
    assert User.objects.get() == ada.player


def test_more_clubs_and_members_take_no_more_queries():
    ada = founded()
    joined(ada)
    browser = browser_of(ada.player)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert browser.get("/clubs/").status_code == browser.get(url(ada)).status_code == 200
        return len(made)

    few = queries()
    for number in range(4):
        joined(ada, pupil=bool(number % 2))
        joined(founded(), player=ada.player)
    assert queries() == few


def test_the_clubs_page_offers_its_open_rounds_and_lets_only_an_organiser_start_one():
    ada = founded()
    member = joined(ada)
    rounds.start_round(ada, MODES["sprint10"], is_relaxed=False)
    for viewer in (ada, member):
        page = read(browser_of(viewer.player).get(url(ada)))
        assert "Play the round" in page.by_id("rounds").text
        assert ("Start a round" in page.text) == viewer.is_organiser
        assert bool(page.by_id("stuck")) == viewer.is_organiser
