"""Relaxed play: how it starts, what it never shows, and what it leads to."""

import re

import pytest
from django.test import Client

from accounts.models import User
from games.engine import MODES, get_mode
from games.models import Best, Game
from games.occasions import RELAXED
from games.services.lifecycle import new_game, start_game
from games.training.services.queue import catch_up
from tests.factories import UserFactory
from tests.games.services.support import hint
from tests.games.views.markup import read
from tests.playing import abandon, begin, find, finish, miss, play

pytestmark = pytest.mark.usefixtures("db", "clock")

NEW, SWITCH = "/games/new/", "/games/relaxed/"
ALWAYS_TIMED = ("blitz", "daily")
A_TIME = re.compile(r"\d\.\d+ s\b|\d:\d\d\.\d\d")


def begin_relaxed(player, mode="junior"):
    game = new_game(player, get_mode(mode), occasion=RELAXED)
    return start_game(player, game.uuid).game


def fields_of(form):
    return {one["name"]: one["value"] for one in form.all("input")}


def press(client, page, label):
    (form,) = [form for form in page.all("form") if form.text == label]
    client.post(form["action"], fields_of(form))
    return Game.objects.latest("pk")


def next_is_relaxed(client):
    return "relaxed" in fields_of(read(client.get("/games/?mode=chain")).all("form")[-1])


@pytest.mark.parametrize("mode", [key for key in MODES if key not in ALWAYS_TIMED])
def test_a_mode_starts_relaxed_with_no_clock_and_no_question(client, mode):
    url = client.post(NEW, {"mode": mode, "relaxed": "true"}).url
    page = read(client.get(url))
    assert Game.objects.get().occasion == "relaxed"
    assert "hidden" in page.by_id("clock").attrs
    assert page.by_id("confirm-practice") is None


@pytest.mark.parametrize("mode", ALWAYS_TIMED)
def test_blitz_and_the_daily_are_refused_by_name(client, mode):
    page = read(client.post(NEW, {"mode": mode, "relaxed": "true"}), 400)
    assert f"{MODES[mode].name} always has a clock" in page.text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("word", "occasions"),
    [(" True", ["relaxed"]), ("on", ["relaxed"]), ("false", ["free"]), ("no", ["free"]), ("x", [])],
)
def test_relaxed_is_yes_or_no_or_an_error(signed_in, word, occasions):
    response = signed_in.post(NEW, {"relaxed": word})
    assert response.status_code == (302 if occasions else 400)
    assert [game.occasion for game in Game.objects.all()] == occasions


def test_it_costs_nothing_and_counts_nowhere(player, clock):
    game = begin_relaxed(player, "sprint10")
    miss(game)
    clock.advance(seconds=60)
    finish(game, clock, find_ms=10)
    quick = finish(begin_relaxed(player, "sprint10"), clock, find_ms=10)
    catch_up(player)
    assert (game.time_ms, quick.held) == (60_100, False)
    assert [*Best.objects.all(), *player.games.attempts(), *player.slow_boards.all()] == []


def test_no_page_shows_its_time(signed_in, player, clock):
    game = finish(begin_relaxed(player, "sprint10"), clock, find_ms=7777)
    url = game.get_absolute_url()
    pages = (url, f"{url}review/", "/games/", "/", "/stats/", player.get_absolute_url())
    assert [path for path in pages if A_TIME.search(read(signed_in.get(path)).text)] == []
    assert "10 sets" in read(signed_in.get(url)).by_id("verdict").text

    timed = play(player, clock, "sprint10", find_ms=9000)
    day = read(signed_in.get(timed.get_absolute_url())).by_id("day")
    rows = read(signed_in.get("/games/?sort=result")).all("tbody")[0].all("a")
    assert [tile.text for tile in day.all("li")] == ["1:30.00", "10 sets Relaxed"]
    assert [link.text for link in rows] == ["1:30.00", "10 sets"]


def test_it_is_remembered_on_any_device_until_a_timed_game_takes_its_place(signed_in, player):
    phone = Client()
    phone.force_login(player)
    signed_in.post(NEW, {"mode": "junior", "relaxed": "true"})
    signed_in.post(NEW, {"mode": "blitz"})
    assert next_is_relaxed(phone)
    assert "relaxed" not in fields_of(read(phone.get("/games/?mode=daily")).all("form")[-1])

    signed_in.post(NEW, {"mode": "classic"})
    assert Game.objects.latest("pk").occasion == "free"
    assert not next_is_relaxed(phone)


@pytest.mark.parametrize("path", ["/", "/modes/"])
def test_one_press_of_the_switch_enters_it_and_one_leaves(client, path):
    for is_on in (False, True, False):
        page = read(client.get(path))
        switch = page.by_id("relaxed")
        assert (switch["aria-checked"] == "true", next_is_relaxed(client)) == (is_on, is_on)
        (form,) = [form for form in page.all("form") if form["action"] == SWITCH]
        for _ in range(2):
            response = client.post(SWITCH, fields_of(form) | {"relaxed": switch["value"]})
            assert response.url == f"{path}#relaxed"


@pytest.mark.parametrize("way_back", ["//elsewhere.example/", "stats", ""])
def test_the_switch_stays_on_the_site_and_makes_no_guest_to_be_off(client, way_back):
    assert client.post(SWITCH, {"relaxed": "false", "next": way_back}).url == "/"
    assert not User.objects.exists()


def test_home_leads_back_to_a_running_one(signed_in, player):
    assert begin_relaxed(player, "classic").get_absolute_url() in signed_in.get("/").text


@pytest.mark.parametrize(("played", "tile"), [("classic", "now-play"), ("junior", "first-steps")])
def test_home_speaks_of_speed_only_with_the_switch_off(signed_in, player, clock, played, tile):
    finish(begin_relaxed(player, played), clock)
    for switch, words in (("true", "Take your time."), ("false", "as fast as you can")):
        signed_in.post(SWITCH, {"relaxed": switch})
        assert words in read(signed_in.get("/")).by_id(tile).text


def test_the_page_of_modes_speaks_of_speed_only_where_a_clock_will_run(signed_in):
    signed_in.post(SWITCH, {"relaxed": "true"})
    page = read(signed_in.get("/modes/"))
    assert "Take your time." in page.by_id("mode-classic").text
    assert "Find 30 sets." in page.by_id("mode-sprint30").text
    assert "three minutes" in page.by_id("mode-blitz").text
    assert "from the set before it" in page.by_id("mode-chain").text


@pytest.mark.parametrize("path", ["/stats/", "/train/"])
def test_a_page_that_leaves_it_out_says_that_the_clock_is_needed(signed_in, player, clock, path):
    finish(begin_relaxed(player, "classic"), clock)
    assert "with the clock" in read(signed_in.get(path)).text


def test_home_describes_a_running_game_as_it_was_begun(signed_in, player):
    begin(player)
    signed_in.post(SWITCH, {"relaxed": "true"})
    assert "as fast as you can" in read(signed_in.get("/")).by_id("now-play").text


def test_a_hidden_clock_hides_what_a_miss_costs(signed_in, player):
    url = begin(player).get_absolute_url()
    assert read(signed_in.get(url)).by_id("note")["data-cost"] == "+3 s"
    User.objects.update(hide_clock=True)
    assert read(signed_in.get(url)).by_id("note")["data-cost"] == ""


def test_a_guest_keeps_it_in_their_account(client):
    client.post(NEW, {"relaxed": "true"})
    client.force_login(UserFactory())
    assert next_is_relaxed(client)


def test_a_result_leads_to_another_relaxed_game_or_to_the_clock(signed_in, player, clock):
    result = read(signed_in.get(finish(begin_relaxed(player), clock).get_absolute_url()))
    assert press(signed_in, result, "Play again").occasion == "relaxed"
    assert press(signed_in, result, "Play with the clock").occasion == "free"
    assert not next_is_relaxed(signed_in)


@pytest.mark.parametrize(("mode", "is_offered"), [("classic", True), ("blitz", False)])
def test_giving_up_offers_relaxed_play(signed_in, player, mode, is_offered):
    result = read(signed_in.get(abandon(begin(player, mode)).get_absolute_url()))
    assert ("Play relaxed" in result.text) is is_offered


def test_the_lesson_leads_to_a_relaxed_junior(client):
    game = press(client, read(client.get("/learn/")), "Start with Junior")
    assert (game.mode, game.occasion) == ("junior", "relaxed")


@pytest.mark.parametrize(
    ("mode", "slip", "find_ms", "offer"),
    [
        ("junior", None, 60_000, "Go on to Classic"),
        ("junior", miss, 2000, "How to play"),
        ("junior", hint, 2000, None),
        ("classic", None, 20_000, "Play with the clock"),
        ("classic", None, 21_000, "How to find sets"),
        ("classic", hint, 2000, "How to find sets"),
        ("classic", miss, 2000, "How to play"),
        ("sprint10", None, 2000, None),
    ],
)
def test_the_next_step_follows_how_they_did(signed_in, player, clock, mode, slip, find_ms, offer):
    game = begin_relaxed(player, mode)
    while game.is_running:
        if slip and game.turn < (4 if mode == "junior" else 10):
            slip(game)
        clock.advance(ms=find_ms)
        find(game)
    result = read(signed_in.get(game.get_absolute_url()))
    step = result.by_id("next-step")
    assert (step and [*step.all("a"), *step.all("button")][0].text) == offer
    assert result.text.count("Play with the clock") == 1


def test_the_whole_deck_stays_relaxed_and_the_clock_is_offered_until_it_is_tried(
    signed_in, player, clock
):
    junior = finish(begin_relaxed(player), clock).get_absolute_url()
    classic = press(signed_in, read(signed_in.get(junior)), "Go on to Classic")
    assert (classic.mode, classic.occasion) == ("classic", "relaxed")

    url = finish(start_game(player, classic.uuid).game, clock).get_absolute_url()
    assert read(signed_in.get(url)).by_id("next-step")
    play(player, clock, "classic")
    assert read(signed_in.get(url)).by_id("next-step") is None


def test_a_practice_game_says_so_in_its_headline(signed_in, player, clock):
    game = begin(player, "sprint10")
    hint(game)
    result = read(signed_in.get(finish(game, clock).get_absolute_url()))
    assert result.by_id("ending-title").text == "0:20.00 Practice"
    assert len([one for one in result.all(having="class") if "primary" in one["class"]]) == 1
