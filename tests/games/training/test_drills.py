from collections import Counter
from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from games.engine import DRILLS, Feature, differing_features, find_sets
from games.engine.method import best_split
from games.models import Best, Game
from games.training.models import Drill
from games.training.selectors.drills import next_board_size, parts_of
from tests.games.training.drilling import begin_drill, play_with_slow_boards, show_me
from tests.games.training.racers import add_races
from tests.games.views.markup import read
from tests.playing import abandon, begin, find, finish, miss, play

NEW = "/train/new/"


def game_at(response):
    return Game.objects.get(uuid=response.url.split("/")[2])


def result_of(client, game):
    return read(client.get(game.get_absolute_url()))


@pytest.mark.parametrize("drill", DRILLS)
def test_every_drill_plays_to_a_result_that_verifies_and_ranks_nowhere(
    signed_in, player, clock, drill
):
    ranked = play_with_slow_boards(player, clock)
    game = begin_drill(player, drill)
    miss(game)

    finish(game, clock, find_ms=100)

    assert (game.is_finished, game.practice, game.held) == (True, True, False)
    assert result_of(signed_in, game).by_id("result")["data-finds"] == str(len(game.script))
    assert set(Best.objects.values_list("game", flat=True)) == {ranked.pk}
    assert list(player.games.attempts()) == [ranked]
    call_command("verify_games")


def test_a_visitor_starts_a_drill_on_any_feature_however_it_is_typed(client, db):
    game = game_at(client.post(NEW, {"drill": " Feature ", "feature": "COLOUR"}))

    assert game.player.is_guest
    differing = [differing_features(find_sets(board)[0]) for board in game.script]
    assert (len(differing), sum(Feature.COLOUR in one for one in differing)) == (20, 15)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"drill": "yoga"}, "There is no drill 'yoga'"),
        ({"drill": "classic"}, "There is no drill 'classic'"),
        ({"drill": "feature", "feature": "smell"}, "There is no feature 'smell'"),
    ],
)
def test_an_unknown_drill_or_feature_is_refused_by_name(client, db, fields, named):
    assert named in read(client.post(NEW, fields), 400).text
    assert not Game.objects.exists()


def test_a_drill_is_no_mode(signed_in):
    assert "There is no mode" in read(signed_in.post("/games/new/", {"mode": "third"}), 400).text


def test_an_empty_queue_explains_itself_and_offers_another_drill(signed_in):
    page = read(signed_in.post(NEW, {"drill": "retry"}))

    assert "No board is waiting" in page.text
    assert NEW in [form["action"] for form in page.all("form")]
    assert not Game.objects.exists()


def test_a_button_asks_before_it_ends_a_running_drill(signed_in, player):
    running = begin_drill(player, "third")

    question = read(signed_in.post(NEW, {"drill": "third", "if_running": "ask"}))
    assert list(player.games.running()) == [running]

    fields = {field["name"]: field["value"] for field in question.all("input", "value")}
    assert [game_at(signed_in.post(NEW, fields))] == list(player.games.running()) != [running]


def test_a_drill_leaves_a_running_game_alone(signed_in, player):
    classic = begin(player)

    signed_in.post(NEW, {"drill": "workout"})

    assert classic in player.games.running()


def test_a_result_offers_to_retry_that_games_boards(signed_in, player, clock):
    game = play_with_slow_boards(player, clock, [2, 6])
    forms = read(signed_in.get(game.get_absolute_url())).all("form")
    (form,) = [form for form in forms if form.text == "Retry the slowest boards"]

    fields = {field["name"]: field["value"] for field in form.all("input", "value")}
    retry = game_at(signed_in.post(form["action"], fields))

    retried = player.slow_boards.filter(pk__in=retry.drill.retried)
    assert len(retry.script) == 5
    assert {2, 6} <= {board.turn for board in retried}


@pytest.mark.parametrize(("seconds", "is_offered"), [(1, False), (40, True)])
def test_a_game_with_no_find_is_retried_only_after_a_real_look(
    signed_in, player, clock, seconds, is_offered
):
    game = begin(player)
    clock.advance(seconds=seconds)
    abandon(game)

    assert ("Retry the slowest boards" in result_of(signed_in, game).text) is is_offered


def test_a_drill_that_lost_its_row_still_opens(signed_in, admin_client, player, clock):
    game = finish(begin_drill(player), clock)
    game.drill.delete()

    url = game.get_absolute_url()
    for page in (url, f"{url}review/", "/games/", "/train/"):
        assert signed_in.get(page).status_code == 200
    assert admin_client.get(reverse("admin:games_game_change", args=[game.pk])).status_code == 200


def test_the_history_lists_drills_alone_with_their_feature(signed_in, player, clock):
    play(player, clock, "sprint10")
    assert "No drills yet" in read(signed_in.get("/games/?drills=1")).text
    finish(begin_drill(player, feature=Feature.NUMBER), clock)

    (link,) = [one for one in read(signed_in.get("/games/")).all("a") if one.text == "Drills"]
    rows = read(signed_in.get(f"/games/{link['href']}")).all("tbody")[0].all("tr")

    assert [row.all("td")[0].text for row in rows] == ["One set number"]


def test_only_ones_own_ended_games_can_be_retried(client, player, clock):
    ended, running, daily = play(player, clock, "sprint10"), begin(player), begin(player, "daily")
    finish(daily, clock)

    assert "Retry the slowest boards" not in client.get(f"{ended.get_absolute_url()}review/").text
    assert client.post(NEW, {"game": ended.uuid}).status_code == 404
    client.force_login(player)
    for game_id in (running.uuid, daily.uuid, uuid4()):
        assert client.post(NEW, {"game": game_id}).status_code == 404


def test_nobody_else_sees_a_drill(client, player, clock):
    game = finish(begin_drill(player, "third"), clock)

    assert client.get(f"{game.get_absolute_url()}review/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("drill", ["feature", "group", "unlike", "workout"])
def test_boards_grow_and_shrink_with_the_players_pace(player, clock, drill):
    sizes = []
    for find_ms in (3000, 4000, 12_000, 15_000, 20_000):
        game = finish(begin_drill(player, drill), clock, find_ms)
        sizes.append(len(game.script[-1]))

    assert sizes == [6, 9, 12, 9, 6]


@pytest.mark.parametrize(("find_ms", "size"), [(3000, 12), (6000, 9), (20_000, 6)])
def test_a_first_drill_follows_the_pace_of_real_games(player, clock, find_ms, size):
    play(player, clock, "sprint10", find_ms)

    assert next_board_size(player, DRILLS["feature"]) == size


def test_being_shown_every_set_is_not_speed(signed_in, player, clock):
    finish(begin_drill(player), clock, find_ms=6000)
    game = begin_drill(player)
    while game.is_running:
        show_me(game)
        clock.advance(ms=500)
        find(game)

    assert next_board_size(player, DRILLS["feature"]) == 6
    assert "Your best yet" not in result_of(signed_in, game).text


def test_a_workout_mixes_the_drills_says_what_changed_and_keeps_a_streak(signed_in, player, clock):
    finish(begin_drill(player, "workout"), clock, find_ms=9000)
    clock.advance(days=1)
    play_with_slow_boards(player, clock)
    game = finish(begin_drill(player, "workout"), clock, find_ms=7500)

    said = result_of(signed_in, game).by_id("drill-result").text
    for part in ("Third cards", "Biggest group", "Little in common", "One-set boards"):
        assert f"{part} 7.50 s 1.50 s faster" in said
    assert "Your slow boards 7.50 s" in said
    assert "Your best yet in this drill" in said
    assert "Workout streak: 2 days." in said


@pytest.mark.parametrize("drill", ["group", "unlike"])
def test_a_drill_opens_with_its_rule(signed_in, player, drill):
    page = result_of(signed_in, begin_drill(player, drill))

    assert page.by_id("message").text == DRILLS[drill].rule


def test_each_drill_keeps_a_size_of_its_own(player, clock):
    finish(begin_drill(player, "group"), clock, find_ms=1000)
    finish(begin_drill(player, "unlike"), clock, find_ms=15_000)

    assert [len(begin_drill(player, one).script[0]) for one in ("group", "unlike")] == [12, 6]


def test_a_first_drill_follows_the_pace_of_its_own_boards_in_a_workout(player, clock):
    game = begin_drill(player, "workout")
    for part in parts_of(game.drill):
        clock.advance(seconds=1 if part.key == "group" else 20)
        find(game)

    assert [next_board_size(player, DRILLS[one]) for one in ("group", "unlike")] == [12, 6]


def test_a_workout_with_no_evidence_mixes_evenly_and_each_board_is_what_it_says(player):
    game = begin_drill(player, "workout")
    parts = [part.key for part in parts_of(game.drill)]

    assert Counter(parts) == {"third": 5, "group": 5, "unlike": 5, "feature": 5}
    for part, board in zip(parts, game.script, strict=True):
        if part in ("group", "unlike"):
            shared = set(find_sets(board)[0]) & set(best_split(board).biggest.cards)
            assert len(shared) == (3 if part == "group" else 1)


@pytest.mark.parametrize(
    ("races", "misses", "needed"),
    [
        ({"weak": Feature.SHAPE}, 0, "feature"),
        ({"likeness": 0.3}, 0, "unlike"),
        ({"likeness": 1.2}, 0, "group"),
        ({}, 25, "third"),
    ],
)
def test_a_workout_has_most_of_the_drill_that_the_player_needs(player, races, misses, needed):
    add_races(player, 20, **races)
    player.games.update(miss_count=misses)

    drill = begin_drill(player, "workout").drill
    counts = Counter(part.key for part in parts_of(drill))

    assert drill.emphasis == needed
    assert (counts.pop("retry"), counts.pop(needed), list(counts.values())) == (4, 7, [3, 3, 3])


def test_workouts_with_another_mix_are_not_compared_as_a_whole(signed_in, player, clock):
    finish(begin_drill(player, "workout"), clock, find_ms=9000)
    game = finish(begin_drill(player, "workout", Feature.SHAPE), clock, find_ms=7500)

    said = result_of(signed_in, game).by_id("drill-result").text
    assert "Biggest group 7.50 s 1.50 s faster" in said
    assert "Your best" not in said


def test_boards_of_another_size_are_not_compared(signed_in, player, clock):
    finish(begin_drill(player, "unlike"), clock, find_ms=2000)
    game = finish(begin_drill(player, "unlike"), clock, find_ms=1000)

    said = result_of(signed_in, game).by_id("drill-result").text
    assert "Little in common 1.00 s" in said
    assert "faster" not in said
    assert "Since last time" not in said
    assert "Your best" not in said


def test_workouts_from_before_the_mix_count_as_mostly_one_set(player):
    workout, other = begin_drill(player, "workout"), begin_drill(player, "third")
    migration = import_module("games.training.migrations.0003_workout_mix")

    migration.note_emphasis(apps, SimpleNamespace(connection=connection))

    assert dict(Drill.objects.values_list("game", "emphasis")) == {
        workout.pk: "feature",
        other.pk: "",
    }
