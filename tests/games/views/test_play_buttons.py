"""No button ends a running game without a question, unless it says that it restarts that game."""

from functools import partial

import pytest
from django.test import Client

from games.models import Game
from tests.games.services.support import at_once
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import abandon, begin, find, play

pytestmark = pytest.mark.usefixtures("db", "clock")

NEW = "/games/new/"
YESTERDAY = "2026-03-10"


def buttons(page):
    """The words on each of the page's play buttons, with the fields that it sends."""
    return [
        (form.all("button")[0].text, {one["name"]: one["value"] for one in form.all("input")})
        for form in page.all("form", "action")
        if form["action"] == NEW
    ]


def button(page, label):
    return dict(buttons(page))[label]


def links(page):
    return [link["href"] for link in page.all("main")[0].all("a")]


def assert_it_leads_to(game, response):
    """Either at once, or from a question."""
    ways_on = [response.url] if response.status_code == 302 else links(read(response))
    assert ways_on == [game.get_absolute_url()]
    assert game in Game.objects.running()


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/modes/",
        "/learn/",
        "/stats/",
        "/games/",
        "/games/?mode=daily",
        "/leaderboards/",
        "/leaderboards/?mode=daily",
        f"/leaderboards/?mode=daily&date={YESTERDAY}",
    ],
)
def test_no_button_on_a_page_opened_earlier_ends_a_game(signed_in, path):
    found = buttons(read(signed_in.get(path)))
    assert found
    for _, fields in found:
        url = signed_in.post(NEW, fields | {"example": ""}).url
        signed_in.post(f"{url}start/")
        assert_it_leads_to(Game.objects.running().get(), signed_in.post(NEW, fields))
        signed_in.post(f"{url}give-up/")


@pytest.mark.parametrize("mode", ["junior", "daily"])
def test_play_again_on_an_old_result_ends_no_game(signed_in, player, clock, mode):
    result = read(signed_in.get(play(player, clock, mode).get_absolute_url()))
    fields = button(result, result.by_id("next-game").text)
    assert_it_leads_to(begin(player, mode), signed_in.post(NEW, fields))


def test_a_guest_is_asked_too_even_of_a_paused_game(client):
    tab = Tab.started(client)
    tab.post("pause")
    assert_it_leads_to(tab.game, client.post(NEW, button(read(client.get("/")), "New game")))


@pytest.mark.parametrize("kind", [{"mode": "chain"}, {"mode": "daily", "date": YESTERDAY}])
def test_the_question_says_what_would_be_lost_and_can_start_again(signed_in, kind):
    tab = Tab.started(signed_in, **kind)
    tab.find()
    question = read(signed_in.post(NEW, kind | {"if_running": "ask"}))
    assert "1 set" in question.text
    assert "stays in your history as not finished" in question.text
    response = signed_in.post(NEW, button(question, "End it and start again"))
    old, new = tab.game, Game.objects.running().get()
    assert (old.status, response.url) == (Game.Status.ABANDONED, new.get_absolute_url())
    assert (new.mode, new.daily_date) == (old.mode, old.daily_date)


@pytest.fixture(params=["Restart on a tile", "Ctrl+Enter on the board"])
def restart(request, signed_in, player):
    """The fields of a button that restarts a running Classic."""
    url = begin(player).get_absolute_url()
    path, label = ("/modes/", "Restart") if "tile" in request.param else (url, "Play again")
    return button(read(signed_in.get(path)), label)


def test_a_restart_needs_no_question_and_sent_twice_makes_one_game(signed_in, restart):
    first, second = (signed_in.post(NEW, restart).url for _ in range(2))
    assert first == second == Game.objects.running().get(started_at=None).get_absolute_url()
    assert Game.objects.count() == 2


def test_a_restart_ends_no_game_but_the_one_that_it_was_shown_for(signed_in, player, restart):
    assert_it_leads_to(begin(player), signed_in.post(NEW, restart))


def test_a_stranger_cannot_restart_someone_elses_game(restart):
    game = Game.objects.get()
    assert Client().post(NEW, restart).url != game.get_absolute_url()
    assert game in Game.objects.running()


def test_a_game_that_has_run_out_of_time_is_not_asked_about(signed_in, player, clock):
    begin(player, "blitz")
    clock.advance(minutes=4)
    response = signed_in.post(NEW, {"mode": "blitz", "if_running": "ask"})
    assert response.url == Game.objects.running().get(started_at=None).get_absolute_url()


def test_a_plain_request_starts_afresh(signed_in, player):
    find(begin(player))
    response = signed_in.post(NEW, {"mode": "classic"})
    assert response.url == Game.objects.running().get(started_at=None).get_absolute_url()


def test_every_request_leads_to_a_running_ranked_daily(signed_in, player):
    game = begin(player, "daily")
    for fields in ({}, {"date": game.daily_date}, {"if_running": "ask"}, {"restart": game.uuid}):
        assert signed_in.post(NEW, {"mode": "daily", **fields}).url == game.get_absolute_url()
    assert Game.objects.get().is_live


@pytest.mark.parametrize("why", ["a second attempt", "its day is over"])
def test_a_plain_request_replaces_a_daily_that_cannot_rank(signed_in, player, clock, why):
    game = begin(player, "daily")
    if why == "a second attempt":
        abandon(game)
        game = begin(player, "daily")
    else:
        clock.advance(hours=13)
    signed_in.post(NEW, {"mode": "daily", "date": game.daily_date})
    assert Game.objects.running().get() != game


@pytest.mark.django_db(transaction=True)
def test_eight_restarts_at_once_end_one_game_and_share_the_next(player):
    fields = {"if_running": "ask", "restart": begin(player).uuid}
    devices = [Client() for _ in range(8)]

    def restart_and_start(device):
        response = device.post(NEW, fields)
        if response.status_code == 302:
            device.post(f"{response.url}start/")

    for device in devices:
        device.force_login(player)
    at_once([partial(restart_and_start, device) for device in devices])
    assert [game.is_live for game in Game.objects.order_by("pk")] == [False, True]
