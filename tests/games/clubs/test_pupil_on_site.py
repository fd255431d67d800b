"""What a pupil sees and may do outside their club, and what others see of them."""

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.clubs.models import SignInCard
from games.clubs.services.cards import issue_card
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, browser_of, challenge_by
from tests.games.clubs.factories import MembershipFactory
from tests.games.views.markup import read
from tests.playing import play

NAME = "Zebedee"


@pytest.fixture
def pupil(db, clock):
    return MembershipFactory(pupil=True, pupil_name=NAME)


@pytest.fixture
def tablet(pupil):
    return browser_of(pupil.player)


@pytest.fixture
def admin(db):
    return browser_of(UserFactory(is_staff=True, is_superuser=True))


def test_the_header_names_the_pupil_and_leads_to_their_club(pupil, tablet):
    header = read(tablet.get("/")).all("header")[0]
    assert [a["href"] for a in header.all("a") if NAME in a.text] == [pupil.club.get_absolute_url()]
    assert [form["action"] for form in header.all("form")] == ["/card/not-me/"]


def test_the_name_costs_a_pupil_one_query_and_others_none(tablet, signed_in):
    def queries(client):
        with CaptureQueriesContext(connection) as seen:
            client.get("/learn/")
        return sum("clubs_membership" in query["sql"] for query in seen)

    assert (queries(tablet), queries(signed_in)) == (1, 0)


def test_settings_offer_nothing_of_an_account_and_keep_a_pupil_private(pupil, tablet):
    page = tablet.get("/accounts/settings/").text
    for absent in ("is_private", "/accounts/email/", "/accounts/password/", "/accounts/delete/"):
        assert absent not in page
    looks = {"theme": "dark", "colours": "standard", "orientation": "auto"}
    colours = {"colour_1": "#ff0000", "colour_2": "#00aa00", "colour_3": "#0000ff"}
    tablet.post("/accounts/settings/", looks | colours)
    assert User.objects.values_list("theme", "is_private").get() == ("dark", True)


@pytest.mark.parametrize(
    "page",
    [
        "delete",
        "email",
        "reauthenticate",
        "password/change",
        "password/set",
        "password/reset",
        "password/reset/key/1-set-password",
    ],
)
def test_account_routes_refuse_a_pupil_by_name(tablet, page):
    before = User.objects.values().get()
    fields = {"password1": "a long phrase", "password2": "a long phrase", "email": "a@example.org"}
    for answer in (tablet.get(f"/accounts/{page}/"), tablet.post(f"/accounts/{page}/", fields)):
        assert answer.status_code == 403
        assert "Pupils sign in with a card" in answer.text
    assert User.objects.values().get() == before


def test_no_admin_gives_a_pupil_a_password_or_an_email(pupil, admin):
    page = f"/admin/accounts/user/{pupil.player.pk}"
    fields = {"password1": "a long phrase", "password2": "a long phrase", "email": "a@example.org"}
    assert admin.get(f"{page}/change/").status_code == 200
    for answer in (
        admin.get(f"{page}/password/"),
        admin.post(f"{page}/password/", fields),
        admin.post(f"{page}/change/", fields),
    ):
        assert answer.status_code == 403
        assert "A pupil is always private" in answer.text
    with pytest.raises(CommandError, match="A pupil is always private"):
        call_command("changepassword", pupil.player.username)


def test_the_admin_shows_a_card_without_its_digests(pupil, admin):
    issue_card(pupil)
    card = SignInCard.objects.get()
    for path in ("", f"{card.pk}/change/"):
        page = admin.get(f"/admin/clubs/signincard/{path}")
        assert str(card) in page.text
        assert card.words_digest not in page.text
        assert card.link_digest not in page.text


def test_cleanup_leaves_a_pupil_who_never_played(pupil, clock):
    card = issue_card(pupil)
    clock.advance(days=400)
    call_command("cleanup")
    assert Client().post("/card/", {"key": card.key}).url == "/"


def test_a_pupil_is_not_told_to_change_a_setting_that_they_lack(pupil, tablet, clock):
    game = play(pupil.player, clock, "sprint10").get_absolute_url()
    assert "only on your club" in tablet.get("/leaderboards/").text
    assert "counts in your club" in tablet.get("/daily/").text
    for path in (game, f"{game}review/", "/leaderboards/", "/challenges/"):
        assert "you are private" not in tablet.get(path).text.lower()


def test_a_pupils_names_appear_nowhere_outside_their_club(pupil, tablet, player, clock):
    child = pupil.player
    theirs, own = challenge_by(player, clock), challenge_by(child, clock)
    games = [
        play(child, clock, "sprint10"),
        play(child, clock, "daily"),
        attempt(child, theirs, clock),
        attempt(player, own, clock),
    ]
    play(player, clock, "daily")
    paths = ["/", "/daily/", "/challenges/", "/games/", "/stats/", "/train/", "/accounts/settings/"]
    paths += ["/stats/games.csv", "/stats/finds.csv", "/leaderboards/?mode=daily"]
    paths += [f"/leaderboards/?mode=sprint10&period={period}" for period in ("day", "week", "all")]
    paths += [player.get_absolute_url()]
    paths += [game.get_absolute_url() + page for game in games for page in ("", "review/")]
    for challenge in (theirs, own):
        link = challenge.get_absolute_url()
        paths += [link, *(f"{link}against/{entry.pk}/" for entry in challenge.entries.all())]

    def shown(client, path):
        answer = client.get(path, follow=True)
        return answer.getvalue().decode() + str(answer.headers)

    for client in (Client(), browser_of(player), tablet):
        assert client.get(f"/players/{child.username}/").status_code == 404
        # The pupil's own header has their name once, which leaves none for a share text or preview.
        allowed = f"<bdi>{NAME}</bdi>" if client is tablet else ""
        for path in paths:
            page = shown(client, path).replace(allowed, "", 1)
            assert NAME not in page, path
            assert child.username not in page, path
    assert 'id="share"' in shown(tablet, games[1].get_absolute_url())
    assert "A private player" in shown(Client(), theirs.get_absolute_url())
