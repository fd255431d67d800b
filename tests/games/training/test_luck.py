import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Find
from games.training.coach.diagnosis import Luck
from games.training.presenters import luck as presenter
from games.training.selectors.evidence import luck_in
from tests.factories import UserFactory
from tests.games.selectors.histories import simulated
from tests.games.training.drilling import begin_drill, play_with_slow_boards
from tests.games.views.markup import read
from tests.playing import abandon, begin, find, finish, play

pytestmark = pytest.mark.usefixtures("clock")


def panel(client, game, page=""):
    return read(client.get(game.get_absolute_url() + page)).by_id("luck")


def sprint(player, clock, games, find_ms=4000):
    return [play(player, clock, "sprint10", find_ms) for _ in range(games)]


@pytest.fixture
def luck(monkeypatch):
    """Call it with how much harder than usual every game's boards are to be."""
    return lambda share: monkeypatch.setattr(
        presenter, "luck_in", lambda game: Luck(extra_ms=40_000 * share, extra_share=share)
    )


def test_a_result_tells_of_luck_only_where_it_is_notable(signed_in, player):
    simulated(player, 30)
    games = player.games.ranked()
    notable = [abs(luck_in(game).extra_share) >= 0.15 for game in games]
    assert [panel(signed_in, game) is not None for game in games] == notable
    assert set(notable) == {True, False}


def test_a_first_game_has_no_luck_until_later_games_say_what_is_usual(player, clock):
    first, *_ = sprint(player, clock, 7)
    assert luck_in(first) is None

    sprint(player, clock, 1)
    assert luck_in(first) is not None


def test_an_old_game_keeps_its_luck_however_fast_its_player_gets(player, clock):
    simulated(player, 50)
    game = play_with_slow_boards(player, clock)
    then = luck_in(game)
    sprint(player, clock, 3, find_ms=1500)
    assert luck_in(game) == then


def test_boards_with_fewer_sets_are_harder(player):
    simulated(player, 30)
    games = player.games.ranked()
    by_sets = sorted(games, key=lambda game: sum(1 / len(b.sets) for b in game.boards.all()[:10]))
    assert luck_in(by_sets[0]).extra_ms < 0 < luck_in(by_sets[-1]).extra_ms


@pytest.mark.parametrize(
    ("mode", "share", "ending"),
    [
        ("sprint10", 0.183, "18% harder than usual for you, which adds about 7 s."),
        ("sprint10", -0.2, "20% easier than usual for you, which saves about 8 s."),
        ("blitz", 0.183, "18% harder than usual for you."),
    ],
)
def test_luck_is_one_line(signed_in, player, clock, luck, mode, share, ending):
    luck(share)
    game = play(player, clock, mode, find_ms=20_000)
    assert panel(signed_in, game).text == f"Luck These boards were {ending}"


def test_only_a_finished_game_in_a_coached_mode_has_it(signed_in, player, clock, luck):
    luck(0.5)
    (game,) = sprint(player, clock, 1)
    stopped = begin(player)
    find(stopped)
    others = (play(player, clock, "junior"), finish(begin_drill(player), clock), abandon(stopped))

    assert panel(signed_in, game)
    assert not panel(signed_in, game, "review/")
    assert [panel(signed_in, other) for other in others] == [None, None, None]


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
