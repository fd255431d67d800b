import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Find
from games.training.coach.diagnosis import Luck
from games.training.presenters import luck as presenter
from games.training.selectors.evidence import luck_in
from tests.factories import UserFactory
from tests.games.selectors.histories import simulated
from tests.games.training.drilling import begin_drill, play_with_slow_boards
from tests.games.views.markup import read
from tests.playing import begin, find, finish, play

pytestmark = pytest.mark.usefixtures("clock")


def panel(client, game, page=""):
    return read(client.get(game.get_absolute_url() + page)).by_id("luck")


def sprint(player, clock, games, find_ms=4000):
    return [play(player, clock, "sprint10", find_ms) for _ in range(games)]


@pytest.mark.parametrize("page", ["", "review/"])
def test_a_slow_find_has_its_cards_its_times_and_a_link(signed_in, player, clock, page):
    sprint(player, clock, 7, find_ms=1500)
    game = begin(player, "sprint10")
    while game.is_running:
        clock.advance(ms=50_000 if game.turn == 3 else 200)
        find(game)

    luck = panel(signed_in, game, page)

    (slow,) = luck.all("li")
    assert re.fullmatch(r"Board 4 50\.00 s, usually \d\.\d\d s", slow.text)
    assert slow.all("a")[0]["href"] == f"{game.get_absolute_url()}review/?turn=3"
    assert len(slow.all("svg")) == 3
    assert "These boards were" in luck.text
    assert "never changes a result or a rank" in luck.text


def test_a_first_game_has_no_luck_until_later_games_say_what_is_usual(signed_in, player, clock):
    first, *_ = sprint(player, clock, 7)
    assert "After a few more games of Sprint 10" in panel(signed_in, first).text

    sprint(player, clock, 1)
    assert "These boards were" in panel(signed_in, first).text


def test_an_old_game_keeps_its_luck_however_fast_its_player_gets(player, clock):
    simulated(player, 50)
    game = play_with_slow_boards(player, clock)
    then = luck_in(game).luck
    sprint(player, clock, 3, find_ms=1500)
    assert luck_in(game).luck == then


def test_boards_with_fewer_sets_are_harder(player):
    simulated(player, 30)
    games = player.games.ranked()
    by_sets = sorted(games, key=lambda game: sum(1 / len(b.sets) for b in game.boards.all()[:10]))
    assert luck_in(by_sets[0]).luck.extra_ms < 0 < luck_in(by_sets[-1]).luck.extra_ms


@pytest.mark.parametrize(
    ("mode", "share", "ending"),
    [
        (
            "sprint10",
            0.123,
            "12% harder than usual for you, which adds about 5\N{NO-BREAK SPACE}s.",
        ),
        (
            "sprint10",
            -0.2,
            "20% easier than usual for you, which saves about 8\N{NO-BREAK SPACE}s.",
        ),
        ("sprint10", 0.04, "about as hard as usual for you."),
        ("blitz", 0.123, "12% harder than usual for you."),
    ],
)
def test_the_verdict_is_one_sentence(player, clock, monkeypatch, mode, share, ending):
    simulated(player, 8, mode)
    luck = Luck(extra_ms=40_000 * share, extra_share=share, usual_ms=[], slow=[])
    monkeypatch.setattr(presenter, "luck_in", lambda game: luck_in(game)._replace(luck=luck))
    game = play(player, clock, mode, find_ms=20_000)
    assert presenter.present_luck(game).verdict == f"These boards were {ending}"


def test_only_the_player_sees_it_and_only_in_modes_that_the_coach_models(signed_in, player, clock):
    (game,) = sprint(player, clock, 1)
    others = (play(player, clock, "junior"), finish(begin_drill(player), clock))

    assert panel(signed_in, game, "review/")
    assert not panel(Client(), game, "review/")
    assert [panel(signed_in, other) for other in others] == [None, None]


def test_its_queries_stay_flat_as_games_grow(db, clock):
    counts = []
    for games in (10, 60):
        player = UserFactory()
        simulated(player, games)
        game = Find.objects.filter(game__player=player, turn=9).latest("game__ended_at").game
        with CaptureQueriesContext(connection) as queries:
            assert luck_in(game)
        counts.append(len(queries))
    assert counts[1] <= counts[0] == 3
