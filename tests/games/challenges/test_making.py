import pytest
from django.test import Client

from accounts.models import User
from games.challenges import services
from games.challenges.models import Challenge
from games.occasions import free_modes
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, browser_of, page_of, table
from tests.games.services.support import pause, resume
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import abandon, begin, finish, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def make(client, game, **fields):
    return client.post(f"{game.get_absolute_url()}challenge/", fields)


def test_a_finished_game_offers_one_link_and_is_its_first_entry(ada, clock):
    game, client = play(ada, clock, "sprint10", 5000), browser_of(ada)
    assert "Challenge a friend" in read(client.get(game.get_absolute_url())).text
    assert make(client, game).url == make(client, game).url
    assert table(Challenge.objects.get()) == ["1 ada 0:50.00"]


@pytest.mark.parametrize("is_private", [False, True])
def test_a_result_offers_a_challenge_once_and_its_review_does_not(clock, is_private):
    game = play(UserFactory(is_private=is_private), clock, "sprint10")
    client, url = browser_of(game.player), game.get_absolute_url()
    result = read(client.get(url))
    (form,) = [one for one in result.all("form") if one["action"] == f"{url}challenge/"]
    assert result.text.count("Challenge a friend") == 1
    assert ("popover" in form.attrs, "You are private" in form.text) == (is_private, is_private)
    assert f"{url}challenge/" not in client.get(f"{url}review/").text


def test_only_its_player_can_make_a_challenge_of_a_game(ada, bob, clock):
    game = play(ada, clock, "sprint10")
    assert [make(one, game).status_code for one in (Client(), browser_of(bob))] == [404, 404]


def test_only_a_finished_free_game_can_be_one(bob, challenge, clock):
    client = browser_of(bob)
    games = [abandon(begin(bob)), begin(bob), play(bob, clock, "daily")]
    for game in [*games, attempt(bob, challenge, clock)]:
        assert "Only a free game" in read(make(client, game), 409).text
        assert "Challenge a friend" not in read(client.get(game.get_absolute_url())).text


def test_a_source_game_with_a_pause_is_marked(ada, clock):
    game = begin(ada, "sprint10")
    pause(game)
    resume(game)
    challenge = services.challenge_from_game(ada, finish(game, clock).uuid)
    assert table(challenge) == ["1 ada Hint or pause 0:20.00"]


def test_a_guest_can_name_themselves_later(client, clock):
    tab = Tab.started(client, "sprint10")
    tab.finish(clock)
    make(client, tab.game)
    challenge = Challenge.objects.get()
    assert page_of(challenge).all("h1")[0].text == "A guest challenges you to Sprint 10"
    make(client, tab.game, nickname="Zoë")
    assert page_of(challenge).all("h1")[0].text == "Zoë (guest) challenges you to Sprint 10"


@pytest.mark.sample("classic", "puzzle", "shuffle", "ultrachain")
@pytest.mark.parametrize("mode", [mode.key for mode in free_modes()])
def test_the_same_picks_give_everyone_the_same_boards(ada, bob, clock, mode):
    browser_of(ada).post("/challenges/new/", {"mode": mode})
    challenge = Challenge.objects.get(mode=mode)
    assert table(challenge) == []
    games = [attempt(one, challenge, clock, 20_000) for one in (ada, bob)]
    first, second = ([board.cards for board in game.boards.order_by("turn")] for game in games)
    assert len(first) > 1
    assert first == second
    assert len(table(challenge)) == 2


@pytest.mark.parametrize(("mode", "status"), [("daily", 409), ("workout", 400), ("chess", 400)])
def test_another_mode_is_refused_by_name_and_makes_no_guest(client, mode, status):
    assert mode in read(client.post("/challenges/new/", {"mode": mode}), status).text.lower()
    assert not User.objects.exists()


def test_the_days_limit_is_refused_by_name_and_lifts(ada, challenge, clock, settings):
    settings.TERCET_RATE_LIMITS = True
    for _ in range(services.CHALLENGES_A_DAY - 1):
        services.fresh_challenge(ada, challenge.rules)
    client = browser_of(ada)
    assert "50 challenges a day" in read(client.post("/challenges/new/"), 429).text
    assert make(client, challenge.source).url == challenge.get_absolute_url()
    clock.advance(days=1)
    assert client.post("/challenges/new/").status_code == 302
