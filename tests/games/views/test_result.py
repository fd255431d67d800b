from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.palettes import STANDARD
from games.models import Game
from games.presenters.wording import card_name
from tests.factories import UserFactory
from tests.games.selectors.histories import blitz, practice, sprints
from tests.games.training.drilling import begin_drill
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import abandon, begin, board_of, finish, miss, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def result(signed_in):
    return lambda game: read(signed_in.get(game.get_absolute_url())).all("main")[0]


def chart(page):
    return page.all("figure")[0].all("svg")[0]["aria-label"]


def has_confetti(page):
    return any(one["class"] == "confetti" for one in page.all("div", "class"))


def test_the_pace_is_drawn_against_the_best_before_the_game(result, player, clock):
    first, slower, best, _ = sprints(player, clock, 30, 40, 20, 10)

    assert chart(result(first)) == "This game: 10 sets in 0:30.00."
    assert chart(result(slower)) == "This game: 10 sets in 0:40.00. Your best: 10 sets in 0:30.00."
    assert chart(result(best)).endswith("Your old best: 10 sets in 0:30.00.")
    assert "10.00 s behind your best, 0:30.00" in result(slower).text
    assert "10.00 s faster than your old best, 0:30.00" in result(best).text


def test_the_pace_table_has_each_find_with_its_penalties(result, player, clock):
    sprints(player, clock, 30)
    game = begin(player, "sprint10")
    miss(game)

    rows = result(finish(game, clock, 1000)).all("details")[-1].all("tr")

    assert (rows[1].text, rows[-1].text) == ("1 0:04.00 0:03.00", "10 0:13.00 0:30.00")


def test_games_that_do_not_count_are_drawn_against_the_best_but_set_none(result, player, clock):
    _, stopped = sprints(player, clock, 30, None)
    aided = practice(player, clock)

    assert chart(result(stopped)) == "This game: 1 set in 0:01.00. Your best: 10 sets in 0:30.00."
    assert chart(result(aided)).endswith("Your best: 10 sets in 0:30.00.")
    assert "personal best" not in result(aided).text
    assert not result(abandon(begin(player, "sprint10"))).all("figure")


def test_a_drill_has_its_own_pace_and_no_averages(result, player, clock):
    page = result(finish(begin_drill(player), clock))

    assert "best" not in chart(page)
    assert "Average of" not in page.text


@pytest.mark.parametrize(
    ("finds", "find_ms", "sentence"),
    [
        (5, 2000, "2 sets more than your old best, 3 sets"),
        (2, 2000, "1 set short of your best, 3 sets"),
        (3, 1000, "You reached your old best, 3 sets , 3.00 s sooner"),
        (3, 3000, "Level with your best, 3 sets"),
    ],
)
def test_blitz_is_compared_in_finds(result, player, clock, finds, find_ms, sentence):
    blitz(player, clock, 3, 2000)
    page = result(blitz(player, clock, finds, find_ms))

    assert sentence in page.text
    assert page.by_id("last-board").text == "Time ran out."


def test_a_best_is_celebrated_once_as_the_game_ends(signed_in, player, clock):
    sprints(player, clock, 200)
    tab = Tab.started(signed_in, "sprint10")

    assert has_confetti(read(tab.finish(clock)))
    assert not has_confetti(tab.load())
    assert not has_confetti(read(Tab.started(signed_in, "sprint10").finish(clock)))
    # A tab that was left open catches up much later.
    late = read(tab.post("start"))
    assert not has_confetti(late)
    assert "Still your personal best" in late.text
    sprints(player, clock, 20)
    assert "A personal best at the time" in tab.load().text


def test_todays_games_lead_to_their_results_beside_the_averages(result, player, clock):
    [old] = sprints(player, clock, 90)
    clock.advance(days=1)
    play(player, clock, "junior")
    sprints(UserFactory(), clock, 15)
    games = sprints(player, clock, 20, 30, 40, None, None, 50)

    day = result(games[-1]).by_id("day")

    assert day.all("p")[0].text == "Today 6 games"
    assert [a["href"] for a in day.all("a")] == [g.get_absolute_url() for g in reversed(games)]
    assert [a.text for a in day.all("a", "aria-current")] == ["0:50.00"]
    assert day.all("a")[-1].text == "0:20.00 Day's best"
    assert "Average of 5 finished 0:40.00 2 restarts" in day.text
    assert result(old).by_id("day").text == "11 Mar 2026 1 game 1:30.00"


def test_a_game_played_out_as_practice_is_no_restart(result, player, clock):
    sprints(player, clock, 20, 30, 40, 50, 60)
    day = result(practice(player, clock, after_a_find=True)).by_id("day")

    assert day.text.endswith("Average of 5 0:50.00 Last 5 finished: 0:40.00")


@pytest.mark.parametrize(
    ("mode", "reason"),
    [
        ("classic", "No set is left among these cards."),
        ("ultra", "No ultra is left among these cards."),
        ("chain", "No two of these cards make a set with a card from your last set."),
        ("ultrachain", "No two of these cards make an ultra with two cards from your last ultra."),
    ],
)
def test_the_cards_that_were_left_are_shown_and_explained(result, player, clock, mode, reason):
    game = play(player, clock, mode)
    page = result(game)

    assert reason in page.by_id("last-board").text
    assert ("set" in page.by_id("last-board").text) == ("set" in reason)
    [row] = page.by_id("cards-left").all("span", "aria-label")
    assert len(row.all("svg")) == len(board_of(game).cards)
    assert all(card_name(card, STANDARD) in row["aria-label"] for card in board_of(game).cards)


def test_a_leaderboard_says_of_how_many(signed_in, player, clock):
    for one, seconds in ((UserFactory(), 20), (player, 30), (UserFactory(), 40)):
        sprints(one, clock, seconds, 50)

    page = read(signed_in.get("/leaderboards/?mode=sprint10"))

    assert page.by_id("own-rank").text == "You are #2 of 3 players."


def copy_into_the_past(game, numbers):
    fields = {f.attname: getattr(game, f.attname) for f in Game._meta.concrete_fields}
    Game.objects.bulk_create(
        Game(
            **fields
            | {"id": None, "uuid": uuid4(), "deck": (), "score": game.score + number}
            | {"ended_at": game.ended_at - timedelta(seconds=number)}
        )
        for number in numbers
    )


def cost_of_ending(tab):
    """Its queries, its bytes, and on SQLite the steps that the database took."""
    steps = []
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite:
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    with CaptureQueriesContext(connection) as queries:
        reply = tab.post("start")
    if is_sqlite:
        connection.connection.set_progress_handler(None, 0)
    assert read(reply).by_id("result")
    return len(queries), len(reply.content), len(steps)


def test_the_last_reply_and_its_details_together_say_all_that_the_page_says(
    signed_in, player, clock
):
    sprints(player, clock, 20)
    tab = Tab.started(signed_in, "sprint10")
    reply = read(tab.finish(clock))
    [asker] = reply.all(having="hx-get")
    details, page = read(signed_in.get(asker["hx-get"])), tab.load()

    assert reply.by_id("day").text == ""
    assert "slower than your previous game" in reply.by_id("result").text
    assert f"{reply.by_id('result').text} {details.by_id('day').text}" == page.by_id("result").text
    assert details.by_id("add-ons").text == page.by_id("add-ons").text


def test_details_are_only_for_the_player_of_an_ended_game(signed_in, player, clock):
    for game in (begin(player), play(UserFactory(), clock, "sprint10")):
        assert signed_in.get(f"{game.get_absolute_url()}details/").status_code == 404


def test_the_last_reply_costs_the_same_after_ten_thousand_games(signed_in, player, clock):
    [best] = sprints(player, clock, 20)
    tab = Tab.started(signed_in, "sprint10")
    tab.finish(clock)
    copy_into_the_past(best, range(1, 200))
    queries, size, steps = cost_of_ending(tab)

    copy_into_the_past(best, range(200, 10_000))
    later_queries, later_size, later_steps = cost_of_ending(tab)

    assert later_queries == queries <= 22
    assert later_size == size < 16_000
    assert later_steps <= 1.2 * steps
    page = tab.load()
    assert "Over 100 games" in page.by_id("day").text
    assert "The rest are in your history." in page.by_id("add-ons").text
