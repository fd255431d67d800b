import re
from statistics import fmean

import pytest
from django.core.cache import caches
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from accounts import palettes
from accounts.models import User
from games.engine import Feature, parse_code
from games.engine.faults import set_faults
from games.models import Find, Game, Miss
from games.training.coach.diagnosis import diagnose
from games.training.presenters.examples import near_miss_in
from games.training.selectors.evidence import coached_games, searches_in
from tests import playing
from tests.factories import UserFactory
from tests.games.training.drilling import begin_drill, play_with_slow_boards
from tests.games.training.racers import add_races
from tests.games.views.markup import read

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture(autouse=True)
def no_comparison_is_kept():
    caches["local"].clear()


def part(client, name, query=""):
    return read(client.get(f"/train/{query}")).by_id(name)


def fields(form):
    return {one["name"]: one["value"] for one in form.all("input")}


def drill(player, clock, feature=None, kind="feature", find_ms=2000):
    playing.finish(begin_drill(player, kind, feature), clock, find_ms)


def test_a_visitor_is_told_what_to_play_and_becomes_no_guest(client):
    coach = part(client, "coach")
    assert (coach["data-feature"], coach["data-cost-ms"]) == ("", "")
    assert coach["data-advice"] == "more-games"
    assert "Play about 8 games" in coach.text
    assert not User.objects.exists()
    assert client.post("/train/new/", fields(coach.all("form")[-1])).status_code == 302
    assert Game.objects.get().drill.feature is None


def test_too_few_games_are_counted_in_the_players_own_mode(signed_in, player):
    add_races(player, 5, Feature.SHAPE, mode="sprint10")
    page = read(signed_in.get("/train/"))
    assert "Play about 13 more games" in page.by_id("coach").text
    assert page.by_id("breakdown") is None


@pytest.mark.parametrize("change", [{"practice": True}, {"held": True}, {"void": True}])
def test_games_that_do_not_count_teach_the_coach_nothing(signed_in, player, change):
    add_races(player, 10, Feature.SHAPE)
    player.games.update(**change)
    assert "Play about 8 games" in part(signed_in, "coach").text


@pytest.mark.parametrize("feature", Feature)
def test_a_weakness_is_named_with_its_cost_and_a_drill(signed_in, player, feature):
    add_races(player, 20, feature)
    coach, name = part(signed_in, "coach"), feature.name.lower()
    minutes, seconds = divmod(round(int(coach["data-cost-ms"]) / 1000), 60)
    assert (coach["data-advice"], coach["data-feature"]) == ("feature", name)
    assert f"Sets whose {name} differs cost you about {minutes}:{seconds:02} a game." in coach.text
    game_url = signed_in.post("/train/new/", fields(coach.all("form")[0])).url
    game = player.games.get(mode="feature")
    assert (game.get_absolute_url(), game.drill.feature) == (game_url, feature)


@pytest.mark.parametrize(("mode", "games"), [("classic", 30), ("sprint10", 70)])
def test_the_cost_is_that_of_one_of_the_players_own_games(signed_in, player, mode, games):
    weak = fmean(game.time_ms for game in add_races(player, games, Feature.COLOUR, mode=mode))
    even = fmean(game.time_ms for game in add_races(UserFactory(), games, mode=mode))
    assert int(part(signed_in, "coach")["data-cost-ms"]) == pytest.approx(weak - even, rel=0.45)


def test_the_cards_are_in_the_viewers_palette(signed_in, player):
    add_races(player, 20, Feature.COLOUR)
    User.objects.update(colours=User.Colours.COLOUR_BLIND)
    inks = [face["color"] for face in part(signed_in, "coach").all("svg", "color")]
    assert inks == list(palettes.COLOUR_BLIND.colours)


def test_an_even_player_is_led_to_their_long_searches(signed_in, player):
    games = add_races(player, 20)
    page = read(signed_in.get("/train/"))
    coach = page.by_id("coach")
    assert (coach["data-advice"], coach["data-feature"], coach["data-cost-ms"]) == ("long", "", "")
    assert "No one feature clearly slows you down." in page.by_id("breakdown").text
    course, longest, *_ = (link["href"] for link in coach.all("a"))
    find = Find.objects.filter(game__in=games[-5:]).latest("find_ms")
    assert course == "/learn/method/"
    assert longest == f"/games/{find.game.uuid}/review/?turn={find.turn}"
    assert signed_in.get(longest).status_code == 200


@pytest.mark.parametrize(
    ("advice", "likeness", "misses", "mode"),
    [("unlike", 0.4, 0, "unlike"), ("long", 1, 0, "group"), ("misses", 1, 20, "third")],
)
def test_each_habit_has_a_drill_and_a_verdict(
    signed_in, player, clock, advice, likeness, misses, mode
):
    add_races(player, 20, likeness=likeness)
    player.games.update(miss_count=misses)
    coach = part(signed_in, "coach")
    assert coach["data-advice"] == advice
    signed_in.post("/train/new/", fields(coach.all("form")[0]))
    assert player.games.get(ended_at=None).mode == mode
    playing.abandon(player.games.get(ended_at=None))

    drill(player, clock, kind=mode)
    progress = part(signed_in, "progress")
    assert (progress["data-trained"], progress["data-progress"]) == (advice, "too-early")
    drill(player, clock, Feature.SHAPE)
    tabs = part(signed_in, "progress").all("a")
    shown = [part(signed_in, "progress", tab["href"])["data-trained"] for tab in tabs]
    assert shown == ["shape", advice]
    assert part(signed_in, "progress")["data-trained"] == advice
    assert part(signed_in, "coach")["data-advice"] == advice


def test_fewer_misses_are_a_gain_and_the_coach_moves_on(signed_in, player, clock):
    drill(player, clock, kind="third")
    for game in add_races(player, 12, clock=clock):
        player.games.filter(pk=game.pk).update(miss_count=20)
    assert part(signed_in, "coach")["data-advice"] == "misses"
    add_races(player, 24, clock=clock, seed=1)
    assert part(signed_in, "progress")["data-progress"] == "smaller"
    assert part(signed_in, "coach")["data-advice"] == "long"


def test_a_clear_feature_is_still_named_when_another_cost_leads(signed_in, player):
    add_races(player, 20, Feature.SHAPE)
    player.games.update(miss_count=60)
    coach = part(signed_in, "coach")
    assert (coach["data-advice"], coach["data-feature"]) == ("misses", "shape")
    minutes, seconds = divmod(round(int(coach["data-cost-ms"]) / 1000), 60)
    assert f"shape differs cost you about {minutes}:{seconds:02}" in coach.text


@pytest.mark.sample("9-None-group", "30-0-feature")
@pytest.mark.parametrize(("weak", "kind"), [(Feature.NUMBER, "feature"), (None, "group")])
@pytest.mark.parametrize("games", [9, 30, 60])
def test_the_chart_ends_at_the_headlines_figure(signed_in, player, clock, weak, kind, games):
    add_races(player, 20, weak)
    drill(player, clock, weak, kind)
    add_races(player, games, weak, clock=clock, seed=1)
    page = read(signed_in.get("/train/"))
    latest = page.by_id("progress").all("tr")[-1].all("td")[1].text
    assert f"cost you about {latest} a game." in page.by_id("coach").all("h2")[0].text


def test_a_cost_that_the_chart_shows_gone_does_not_lead(signed_in, player, clock):
    add_races(player, 40, Feature.NUMBER)
    drill(player, clock)
    add_races(player, 9, clock=clock, seed=1)
    assert diagnose(searches_in(coached_games(player))).advice is Feature.NUMBER
    coach = part(signed_in, "coach")
    assert (coach["data-advice"], coach["data-feature"]) == ("long", "")


def test_misses_are_costed_and_their_commonest_fault_is_named(signed_in, player):
    games = add_races(player, 10)
    for index, game in enumerate(games):
        codes = ("0000", "0011", "0012") if index < 7 else ("0000", "1000", "2100")
        Miss.objects.create(game=game, turn=0, cards=tuple(map(parse_code, codes)), at_ms=1)
    player.games.update(miss_count=1)
    (row,) = (one.text for one in part(signed_in, "breakdown").all("li") if "Misses" in one.text)
    assert row == "Misses 3 s Most often at fault: shading, in 7 of 10 misses."


@pytest.mark.parametrize("feature", Feature)
def test_the_example_of_a_miss_has_that_one_fault(feature):
    assert [clash.feature for clash in set_faults(near_miss_in(feature))] == [feature]


def test_others_are_compared_only_from_twenty_real_players(signed_in, player):
    def compares():
        caches["local"].clear()
        return "Others:" in part(signed_in, "breakdown").text

    others = UserFactory.create_batch(19, guest=True)
    for seed, one in enumerate([player, *others]):
        add_races(one, 9, seed=seed)
    assert compares()
    User.objects.filter(pk=others[0].pk).update(kind=User.Kind.SIMULATED)
    assert not compares()


def test_a_gain_is_claimed_only_from_games_after_the_pick(signed_in, player, clock):
    add_races(player, 20, Feature.SHADING)
    drill(player, clock)
    early = part(signed_in, "progress")
    assert (early["data-trained"], early["data-progress"]) == ("shading", "too-early")
    assert re.search(r"Play about [78] more games", early.text)
    assert not early.all("table")

    add_races(player, 15, Feature.SHADING, clock=clock, seed=2)
    add_races(player, 30, clock=clock, seed=1)
    drill(player, clock, Feature.SHADING)
    later = part(signed_in, "progress")
    assert later["data-progress"] == "gone"
    assert "You began to train shading on 11 Mar 2026." in later.text
    rows = [row.text for row in later.all("tbody")[0].all("tr")]
    assert "Before training" in rows[0]
    assert "Before training" not in rows[-1]


def test_a_weakness_that_is_never_seen_again_may_have_been_bad_luck(signed_in, player, clock):
    add_races(player, 20, Feature.SHADING)
    drill(player, clock)
    add_races(player, 30, clock=clock, seed=1)
    progress = part(signed_in, "progress")
    assert progress["data-progress"] == "even"
    assert "It has gone, or it was bad luck." in progress.text


@pytest.mark.parametrize("query", ["", "?feature=number"])
def test_the_coach_moves_on_from_a_weakness_that_has_gone(signed_in, player, clock, query):
    drill(player, clock, Feature.NUMBER)
    add_races(player, 30, Feature.SHADING, clock=clock)
    drill(player, clock)
    add_races(player, 22, clock=clock, seed=1)
    assert diagnose(searches_in(coached_games(player))).weakness is Feature.SHADING
    assert part(signed_in, "progress")["data-progress"] == "even"

    coach = part(signed_in, "coach", query)
    assert coach["data-feature"] == ""
    assert "Shading" not in part(signed_in, "breakdown", query).text
    assert begin_drill(player, "workout").drill.feature is None

    add_races(player, 20, Feature.SHADING, clock=clock, seed=3)
    assert part(signed_in, "coach", query)["data-feature"] == "shading"


def test_a_weak_feature_does_not_make_strengths_of_the_others(signed_in, player):
    add_races(player, 30, Feature.SHADING)
    rows = [row.text for row in part(signed_in, "breakdown").all("li")]
    assert rows[0].startswith("Shading Train next")
    assert not re.search("Number|Shape|Colour|saved|\N{MINUS SIGN}", " ".join(rows))


def test_a_player_who_does_not_learn_is_told_of_no_gain(signed_in, player, clock):
    add_races(player, 20, Feature.SHADING)
    drill(player, clock)
    add_races(player, 30, Feature.SHADING, clock=clock, seed=1)
    assert part(signed_in, "progress")["data-progress"] == "unclear"


def test_a_drill_that_was_only_dealt_begins_no_training(signed_in, player):
    add_races(player, 10)
    playing.abandon(begin_drill(player, feature=Feature.SHAPE))
    progress = part(signed_in, "progress")
    assert (progress["data-trained"], progress["data-progress"]) == ("", "")


def test_games_that_helped_to_name_a_freely_chosen_feature_are_not_judged(signed_in, player, clock):
    drill(player, clock, Feature.SHADING)
    add_races(player, 20, Feature.SHADING, clock=clock)
    assert part(signed_in, "progress")["data-progress"] == "unclear"
    drill(player, clock, Feature.SHADING)
    assert part(signed_in, "progress")["data-progress"] == "too-early"


def test_each_feature_keeps_its_own_beginning_until_a_long_break(signed_in, player, clock):
    for feature in (Feature.SHAPE, Feature.COLOUR, Feature.SHAPE):
        drill(player, clock, feature)
        clock.advance(days=2)
    assert "train shape on 11 Mar" in part(signed_in, "progress").text
    assert "train colour on 13 Mar" in part(signed_in, "progress", "?feature=colour").text
    clock.advance(days=31)
    signed_in.force_login(player)
    drill(player, clock, Feature.COLOUR)
    assert "train colour on 17 Apr" in part(signed_in, "progress").text


def test_an_unknown_feature_is_refused_by_name(client):
    assert "There is no feature 'size'" in read(client.get("/train/?feature=size"), 400).text


def test_unknown_advice_is_refused_by_name(client):
    assert "There is no advice 'luck'" in read(client.get("/train/?advice=luck"), 400).text


def test_a_drill_shows_its_best_and_latest_times(signed_in, player, clock):
    for find_ms in (3000, 1500, 2000):
        drill(player, clock, kind="third", find_ms=find_ms)
    tile = part(signed_in, "drill-third")
    assert "Best 1.50 s Latest 2.00 s" in tile.text
    assert len(tile.all("polyline")[0]["points"].split()) == 3


def test_the_workout_keeps_a_streak(signed_in, player, clock):
    drill(player, clock, kind="workout")
    clock.advance(days=1)
    assert "to keep your streak of 1 day." in part(signed_in, "drill-workout").text
    drill(player, clock, kind="workout")
    assert "Done for today! Your streak is 2 days." in part(signed_in, "drill-workout").text


def test_a_running_drill_can_be_resumed(signed_in, player):
    game = begin_drill(player, "third")
    assert part(signed_in, "drill-third").all("a")[0]["href"] == game.get_absolute_url()


def test_the_retry_queue_is_up_to_date(signed_in, player, clock):
    assert "No board is waiting." in part(signed_in, "drill-retry").text
    play_with_slow_boards(player, clock, slow_turns=(2, 5))
    assert "2 boards are due." in part(signed_in, "drill-retry").text


def test_the_page_works_when_nothing_can_be_written(signed_in, player, caplog):
    def full_disk(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    add_races(player, 20, Feature.SHAPE)
    with connection.execute_wrapper(full_disk):
        assert part(signed_in, "coach")["data-feature"] == "shape"
    assert "disk is full" in caplog.text


def test_ten_times_the_games_take_the_same_queries(signed_in, player, clock):
    def queries():
        signed_in.get("/train/")
        with CaptureQueriesContext(connection) as captured:
            signed_in.get("/train/")
        return len(captured)

    add_races(player, 2, Feature.SHAPE)
    drill(player, clock, Feature.SHAPE)
    add_races(player, 10, Feature.SHAPE, clock=clock, seed=1)
    few = queries()
    add_races(player, 108, Feature.SHAPE, clock=clock, seed=2)
    assert queries() == few
