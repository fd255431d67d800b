import re

import pytest

from tests.games.clubs.organising import browser_of, founded, joined
from tests.games.clubs.rounds import begin_round, new_round
from tests.games.training.drilling import begin_drill
from tests.games.views.markup import read
from tests.playing import abandon, begin, find, finish, miss


def search(game, clock, *seconds):
    """Make finds that take this long, and the rest in 2 s each."""
    for wait in seconds:
        clock.advance(seconds=wait)
        find(game)
    return finish(game, clock)


def offer(client, game):
    return read(client.get(game.get_absolute_url())).by_id("long-searches")


@pytest.mark.parametrize(
    ("seconds", "cost"),
    [
        ((2, 18), "One board took 50% of your time."),
        ((10, 2, 20, 16), "Three boards took 77% of your time."),
    ],
)
def test_a_result_says_what_its_long_searches_cost(signed_in, player, clock, seconds, cost):
    assert cost in offer(signed_in, search(begin(player, "sprint10"), clock, *seconds)).text


def test_the_result_leads_to_the_longest_and_each_to_the_next(signed_in, player, clock):
    game = search(begin(player, "sprint10"), clock, 10, 2, 20, 16)
    path, turns = f"{game.get_absolute_url()}review/", []

    [link] = offer(signed_in, game).all("a")
    while link:
        page = read(signed_in.get(path + link["href"].removeprefix(path)))
        turns.append(page.by_id("step")["data-turn"])
        link = page.by_id("next-long")

    assert turns == ["2", "3", "0"]


@pytest.mark.parametrize(
    ("mode", "seconds"),
    [("sprint10", ()), ("sprint10", (9.5,)), ("sprint30", (20,)), ("daily", (60,))],
    ids=["even", "few seconds", "small share", "one board"],
)
def test_nothing_is_said_unless_it_is_notable(signed_in, player, clock, mode, seconds):
    assert offer(signed_in, search(begin(player, mode), clock, *seconds)) is None


@pytest.mark.parametrize(("mode", "is_offered"), [("classic", True), ("memory", False)])
def test_learning_the_face_down_cards_is_no_long_search(signed_in, player, clock, mode, is_offered):
    assert bool(offer(signed_in, search(begin(player, mode), clock, 100))) == is_offered


def test_a_drill_and_a_stopped_game_have_none(signed_in, player, clock):
    drill = search(begin_drill(player), clock, 100)
    stopped = begin(player)
    for seconds in (2, 2, 100):
        clock.advance(seconds=seconds)
        find(stopped)

    assert [offer(signed_in, game) for game in (drill, abandon(stopped))] == [None, None]


@pytest.mark.parametrize("is_relaxed", [False, True])
def test_a_relaxed_game_shows_no_times_in_its_result_or_review(db, clock, is_relaxed):
    teacher = founded()
    member = joined(teacher)
    game = begin_round(member, new_round(teacher, is_relaxed=is_relaxed))
    miss(game)
    search(game, clock, 60, 30)
    client = browser_of(member.player)

    review = read(client.get(f"{game.get_absolute_url()}review/")).by_id("main")

    assert "Misses" in review.text
    assert bool(re.search(r"\d\.\d\d", review.text)) != is_relaxed
    assert bool(offer(client, game)) != is_relaxed
