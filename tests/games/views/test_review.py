import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.engine import MODES, parse_code
from games.services.lifecycle import new_game
from tests.factories import UserFactory
from tests.games.selectors.histories import SPRINT, one_find_in, sprints
from tests.games.services.support import hint
from tests.games.views.markup import read
from tests.playing import abandon, begin, board_of, claim, find, finish, miss, play


def url(game, turn=0):
    return f"/games/{game.uuid}/review/?turn={turn}"


def review(client, game, turn=0):
    return read(client.get(url(game, turn))).by_id("main")


def laid(page, marked=""):
    cards = page.all("li", "data-code")
    return [parse_code(card["data-code"]) for card in cards if marked in card["class"]]


def other_sets(page):
    return [tuple(map(parse_code, b["data-show"].split())) for b in page.all("button", "data-show")]


@pytest.mark.parametrize("mode", MODES)
def test_a_step_shows_the_board_the_set_taken_and_the_others(signed_in, player, clock, mode):
    game = one_find_in(player, clock, mode)
    board = board_of(game)
    clock.advance(ms=4560)
    claim(game, board.sets[-1])
    finish(game, clock, 60_000)

    page = review(signed_in, game, 1)

    assert laid(page) == [*board.previous, *board.cards]
    assert sorted(laid(page, "taken")) == list(board.sets[-1])
    assert other_sets(page) == list(board.sets[:-1])
    assert "Taken after 4.56 s" in page.text
    heard_as_taken = [card for card in page.all("li", "data-code") if card.text.endswith("taken")]
    assert sorted(parse_code(card["data-code"]) for card in heard_as_taken) == list(board.sets[-1])


def test_a_race_ends_on_the_board_of_its_last_find(signed_in, player, clock):
    [game] = sprints(player, clock, 20)

    page = review(signed_in, game, 9)

    assert "Board 10 of 10" in page.text
    assert page.by_id("next")["aria-disabled"] == "true"
    assert page.by_id("previous")["href"] == "?turn=8"
    assert signed_in.get(url(game, 10)).status_code == 404


def test_a_game_given_up_ends_on_the_sets_that_were_still_there(signed_in, player, clock):
    game = abandon(one_find_in(player, clock))

    page = review(signed_in, game, 1)

    assert "Still there at the end" in page.text
    assert other_sets(page) == list(board_of(game).sets)
    assert not laid(page, "taken")


def test_misses_and_hints_show_on_the_board_where_they_happened(signed_in, player, clock):
    wrong = tuple(map(parse_code, ["0000", "0001", "0012"]))
    game = begin(player, top=wrong)
    clock.advance(ms=2500)
    claim(game, wrong)
    find(game)
    hint(game)
    hint(game)
    abandon(game)

    first, second = (review(signed_in, game, turn) for turn in (0, 1))

    assert "At 0:02.50: two are solid and one is striped." in first.text
    assert not laid(first, "hinted")
    assert "Misses" not in second.text
    assert laid(second, "hinted") == [game.hints.exclude(card=None).get().card]
    assert "A hint narrowed this board to" in second.text
    assert "Hints" not in first.text


def test_the_timeline_links_every_find_and_names_the_slowest(signed_in, player, clock):
    game = begin(player, SPRINT.key)
    miss(game)
    for seconds in (2, 9, 1, 5, 7):
        clock.advance(seconds=seconds)
        find(game)

    timeline, slowest, _ = review(signed_in, abandon(game)).all("nav")

    assert [bar["href"] for bar in timeline.all("a")] == [f"?turn={turn}" for turn in range(5)]
    assert [bool(bar.all("circle")) for bar in timeline.all("a")] == [True] + [False] * 4
    assert [link["href"] for link in slowest.all("a")] == ["?turn=1", "?turn=4", "?turn=3"]


def test_htmx_gets_the_step_alone(signed_in, player, clock):
    [game] = sprints(player, clock, 20)

    response = signed_in.get(url(game, 3), headers={"HX-Request": "true"})

    assert read(response).all()[0]["data-turn"] == "3"
    assert "HX-Request" in response["Vary"]


@pytest.mark.parametrize("is_guest", [False, True])
def test_anyone_with_the_link_can_review_a_finished_game(client, db, clock, is_guest):
    [game] = sprints(UserFactory(guest=is_guest), clock, 20)

    page = review(client, game, 2)

    assert page.by_id("link").text == f"http://testserver/games/{game.uuid}/review/?turn=2"
    assert len(laid(page)) == 12
    assert (game.player.username in page.text) != is_guest


@pytest.mark.parametrize(
    ("is_private", "seconds", "reason"),
    [(True, 20, "you are private"), (False, None, "the game was not finished")],
)
def test_private_and_unfinished_games_are_for_their_player_only(
    client, db, clock, is_private, seconds, reason
):
    [game] = sprints(UserFactory(is_private=is_private), clock, seconds)

    assert client.get(url(game)).url.startswith("/accounts/login/")
    client.force_login(UserFactory())
    assert client.get(url(game)).status_code == 404
    client.force_login(game.player)
    assert f"Only you can see this review, since {reason}." in review(client, game).text


def test_a_running_game_cannot_be_reviewed(signed_in, player, clock):
    game = one_find_in(player, clock)
    assert "still running" in read(signed_in.get(url(game)), 404).text


def test_a_game_whose_cards_were_never_turned_up_has_no_review(signed_in, player):
    assert signed_in.get(url(abandon(new_game(player, SPRINT)))).status_code == 404


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_todays_daily_is_secret_from_others_until_tomorrow(player, clock, headers):
    game, visitor = play(player, clock, "daily"), Client(headers=headers)

    today = read(visitor.get(url(game)))
    assert "stay secret" in today.text
    assert not laid(today)
    assert not other_sets(today)

    clock.advance(days=1)
    assert laid(read(visitor.get(url(game)))) == list(board_of(game).cards)


def test_giving_up_todays_daily_reveals_its_sets_to_its_player(signed_in, player, clock):
    page = review(signed_in, abandon(one_find_in(player, clock, "daily")))
    assert "stay secret" not in page.text
    assert other_sets(page)


def test_a_longer_game_takes_no_more_queries(signed_in, player, clock):
    counts = []
    for game in (abandon(one_find_in(player, clock)), play(player, clock)):
        with CaptureQueriesContext(connection) as queries:
            review(signed_in, game)
        counts.append(len(queries))
    assert counts[0] == counts[1]
