import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.services import delete_player
from games.challenges import services
from games.challenges.models import Challenge
from games.engine import code_of
from games.models import Game
from games.services.assists import give_hint
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, begin_attempt, browser_of
from tests.games.challenges.racing import make, of_class, page_of, words
from tests.games.views.markup import read
from tests.playing import abandon, begin, board_of, find, finish, miss, play

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def ada():
    return UserFactory(username="ada")


@pytest.fixture
def bo():
    return UserFactory(username="bo")


@pytest.fixture
def challenge(ada, clock):
    """Ada's, with her time of 30 seconds to beat."""
    made = make(ada)
    attempt(ada, made, clock, 3000)
    return made


def against(challenge, player):
    entry = challenge.entries.get(player=player)
    return reverse("challenge_comparison", args=[challenge.uuid, entry.pk])


def test_the_rival_has_the_makers_name_and_clock_with_their_penalties(ada, bo, clock):
    source = begin(ada, "sprint10")
    miss(source)
    finish(source, clock)
    made = services.challenge_from_game(ada, source.uuid)
    attempt(UserFactory(), made, clock, 1500)

    page = page_of(begin_attempt(bo, made))

    assert words(page, "rival") == "ada"
    assert page.by_id("rival")["data-pace"].split() == [str(3000 + 2000 * n) for n in range(1, 11)]
    assert not of_class(page.by_id("rival"), "face")


def test_the_maker_races_the_leader(ada, bo, clock):
    made = make(ada)
    attempt(UserFactory(), made, clock, 4000)
    attempt(bo, made, clock, 2000)
    assert words(page_of(begin_attempt(ada, made)), "rival") == "bo"


def test_a_page_with_no_rival_loads_nothing_for_one(ada):
    assert "rival." not in str(page_of(begin_attempt(ada, make(ada))))
    assert "rival." not in str(page_of(begin(ada)))


RULINGS = {
    "void": lambda ada, made: ada.games.update(void=True),
    "held": lambda ada, made: ada.games.update(held=True),
    "game deleted": lambda ada, made: ada.games.all().delete(),
    "account deleted": lambda ada, made: delete_player(ada.pk),
    "banned": lambda ada, made: User.objects.filter(pk=ada.pk).update(is_active=False),
    "removed": lambda ada, made: services.remove_entry(made, ada.entries.get().pk),
}


@pytest.mark.parametrize("ruling", RULINGS)
def test_the_rival_and_the_result_follow_the_table(challenge, ada, bo, clock, ruling):
    attempt(UserFactory(username="cy"), challenge, clock, 4000)
    game = begin_attempt(bo, challenge)

    RULINGS[ruling](ada, challenge)

    assert words(page_of(game), "rival") == "cy"
    assert words(page_of(finish(game, clock)), "outcome") == "You beat cy by 20.00 s!"


def test_a_private_rival_shows_a_result_and_no_name_or_finds(challenge, ada, bo, clock):
    User.objects.filter(pk=ada.pk).update(is_private=True)
    game = begin_attempt(bo, challenge)
    assert not page_of(game).by_id("rival")

    page = page_of(finish(game, clock))

    assert "by 10.00 s" in words(page, "outcome")
    assert "ada" not in page.text
    assert not page.all("polyline")[1:]
    assert not page.by_id("side-by-side").all("table")


@pytest.mark.parametrize(
    ("find_ms", "outcome", "place"),
    [
        (2000, "You beat ada by 10.00 s!", 1),
        (3000, "You are level with ada.", 2),
        (3500, "ada beat you by 5.00 s.", 2),
    ],
)
def test_the_result_says_who_won_and_where_you_stand(challenge, bo, clock, find_ms, outcome, place):
    page = page_of(attempt(bo, challenge, clock, find_ms))

    assert words(page, "outcome") == outcome
    assert page.by_id("standing").all("a")[0].text == f"You are #{place} of 2"
    assert of_class(page, "runner")[1].text == "ada"
    assert len(of_class(page.by_id("side-by-side"), "card-row")) == 20
    assert bool(of_class(page, "is-best")) == (place == 1)


def test_finds_that_stand_beside_a_rivals_are_not_listed_again(challenge, bo, clock):
    assert "Each find" not in page_of(attempt(bo, challenge, clock, 2000)).text
    assert "Each find" in page_of(play(bo, clock, "sprint10")).text


def test_blitz_is_won_by_finds(ada, bo, clock):
    made = make(ada, "blitz")
    theirs, own = attempt(ada, made, clock, 50_000), attempt(bo, made, clock, 25_000)

    page = page_of(own)

    assert words(page, "outcome") == f"You beat ada by {own.turn - theirs.turn} sets!"
    assert words(page, "side-by-side").count("No find") == own.turn - theirs.turn


def test_a_game_given_up_is_set_beside_the_whole_of_the_rivals(challenge, bo):
    game = begin_attempt(bo, challenge)
    find(game)

    page = page_of(abandon(game))

    assert words(page, "outcome") == "ada finished, with 0:30.00."
    assert "not finished" in words(page, "standing")
    assert len(of_class(page.by_id("side-by-side"), "card-row")) == 11


def test_a_game_that_was_never_turned_up_shows_no_card_of_the_rivals(challenge, bo):
    page = page_of(abandon(services.start_attempt(bo, challenge)))
    assert not of_class(page, "card-row")
    assert "still have your first attempt" in words(page, "standing")


def test_practice_wins_nothing(challenge, bo, clock):
    attempt(bo, challenge, clock, 4000)
    page = page_of(attempt(bo, challenge, clock, 2000))
    assert words(page, "outcome") == "You were 10.00 s ahead of ada."
    assert "You are #2 of 2 This game was practice." in words(page, "standing")


def test_a_hint_is_asked_about_and_wins_nothing(challenge, bo, clock):
    game = begin_attempt(bo, challenge)
    assert words(page_of(game), "help-title") == "Mark your entry?"
    give_hint(bo, game.uuid, None, timezone.now())
    assert not page_of(game).by_id("help-title")
    page = page_of(finish(game, clock))
    assert words(page, "outcome") == "You were 10.00 s ahead of ada."
    assert "marked" in words(page, "standing")


def test_a_held_game_is_promised_the_table_and_no_leaderboard(challenge, bo, clock):
    page = page_of(attempt(bo, challenge, clock, 10))
    assert "its place on the table" in words(page, "result")
    assert not of_class(page, "is-best")


def test_a_nickname_stays_text(ada, clock):
    made = make(ada)
    attempt(UserFactory(guest=True), made, clock, nickname="<i>{gap}%s</i>")
    game = begin_attempt(ada, made)
    assert words(page_of(game), "rival") == "<i>{gap}%s</i> (guest)"
    assert (
        words(page_of(finish(game, clock)), "outcome")
        == "You are level with <i>{gap}%s</i> (guest)."
    )


def test_the_last_reply_costs_the_same_on_a_longer_table(challenge, clock):
    def queries_of_last_claim():
        game = begin_attempt(UserFactory(), challenge)
        while game.turn < 9:
            clock.advance(ms=2000)
            find(game)
        client = browser_of(game.player)
        claim = {"card": list(map(code_of, board_of(game).sets[0])), "claim_id": "last", "turn": 9}
        with CaptureQueriesContext(connection) as queries:
            page = read(client.post(f"{game.get_absolute_url()}claim/", claim))
        assert page.by_id("outcome")
        assert not page.by_id("side-by-side")
        return len(queries)

    assert len({queries_of_last_claim() for _ in range(4)}) == 1


def test_the_maker_compares_with_anyone_on_the_table(challenge, ada, bo, clock):
    attempt(UserFactory(), challenge, clock, 2000)
    attempt(bo, challenge, clock, 4000)

    page = read(browser_of(ada).get(against(challenge, bo)))

    assert words(page, "outcome") == "You beat bo by 10.00 s!"
    assert len(of_class(page.by_id("side-by-side"), "card-row")) == 20


def test_nobody_compares_before_their_own_game_is_over(challenge, ada, bo, client):
    begin_attempt(bo, challenge)
    for visitor in (client, browser_of(bo), browser_of(UserFactory())):
        assert visitor.get(against(challenge, ada)).url == challenge.get_absolute_url()


def test_a_running_or_missing_entry_shows_no_cards(challenge, ada, bo):
    find(begin_attempt(bo, challenge))
    assert not of_class(read(browser_of(ada).get(against(challenge, bo))), "card-row")
    unknown = reverse("challenge_comparison", args=[challenge.uuid, 10**30])
    assert browser_of(ada).get(unknown).url == challenge.get_absolute_url()


def test_the_table_offers_a_rematch_to_those_who_have_played_someone(challenge, ada, bo, clock):
    def is_offered(player):
        page = read(browser_of(player).get(challenge.get_absolute_url()))
        return "Rematch" in [button.text for button in page.all("button")]

    assert (is_offered(ada), is_offered(bo)) == (False, False)
    attempt(bo, challenge, clock, 4000)
    assert (is_offered(ada), is_offered(bo)) == (True, True)


def test_a_stranger_gets_no_rematch(challenge, bo, client):
    for visitor in (client, browser_of(bo)):
        assert visitor.post(reverse("rematch", args=[challenge.uuid])).status_code == 404
    assert Challenge.objects.count() == 1


def test_lists_and_the_review_call_it_a_challenge(challenge, ada, clock):
    game, client = Game.objects.get(), browser_of(ada)
    result = page_of(play(ada, clock, "sprint10"))
    for page in (read(client.get("/games/")), read(client.get(f"/games/{game.uuid}/review/"))):
        assert [tag.text for tag in of_class(page, "tag")] == ["Challenge"]
    assert "Challenge" in words(result, "day")
