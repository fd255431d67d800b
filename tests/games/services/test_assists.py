import pytest

from games.engine import MODES, get_mode
from games.models import Game
from games.services.claims import Outcome
from games.services.lifecycle import new_game
from tests.games.services.support import hint, pause, resume, settled, stored_rows
from tests.playing import begin, claim, find, finish, miss, play

pytestmark = pytest.mark.usefixtures("clock")


def pause_and_resume(game):
    pause(game)
    resume(game)


@pytest.mark.parametrize("mode", MODES)
def test_hints_narrow_a_board_of_plain_sets_then_reveal_one_card_each(player, mode):
    game = begin(player, mode)
    size = game.rules.pattern.size
    for turn in range(2):
        revealed = game.hints.filter(turn=turn).exclude(card=None).values_list("card", flat=True)
        if size == 3 and mode != "memory" and (mode, turn) != ("chain", 1):
            hint(game)
            assert game.hints.get(turn=turn).card is None
        for presses in range(1, size + 2):
            hint(game)
            assert revealed.count() == min(presses, size)
        assert claim(game, tuple(revealed)).outcome is Outcome.FIND


def test_a_hint_request_sent_twice_reveals_one_card(player):
    game = begin(player)
    hint(game, seen=0)
    hint(game, seen=0)
    assert game.hints.exclude(card=None).count() == 1
    hint(game, seen=1)
    assert game.hints.exclude(card=None).count() == 2


def test_a_pause_stops_the_clock_however_often_it_is_sent(player, clock):
    game = begin(player)
    clock.advance(ms=1000)
    for step in (pause, pause, resume):
        step(game)
        clock.advance(ms=20_000)
    resume(game)
    find(game)
    assert game.finds.get().find_ms == 21_000


def test_a_paused_game_takes_no_claim_and_gives_no_hint(player):
    game = begin(player)
    pause(game)
    before = stored_rows()
    assert find(game).outcome is miss(game).outcome is Outcome.NOT_LIVE
    hint(game)
    assert stored_rows() == before


def test_a_game_paused_for_24_hours_is_abandoned(player, clock):
    game = begin(player)
    pause(game)
    clock.advance(hours=24)
    resume(game)
    assert settled(game).status == Game.Status.ABANDONED


@pytest.mark.parametrize("assist", [hint, pause, resume])
def test_a_game_that_is_face_down_or_finished_takes_no_assist(player, clock, assist):
    games = new_game(player, get_mode("classic")), play(player, clock, "sprint10")
    before = stored_rows()
    for game in games:
        assist(game)
    assert stored_rows() == before


@pytest.mark.parametrize("assist", [hint, pause_and_resume])
class TestPractice:
    def test_an_assisted_game_stays_in_the_history_and_out_of_everything_else(
        self, player, clock, assist
    ):
        game = begin(player, "sprint10")
        assist(game)
        find(game)
        assist(game)
        finish(game, clock)
        assert game.practice
        assert list(Game.objects.played()) == [game]
        assert not Game.objects.attempts().exists()
        assert not player.bests.exists()

    @pytest.mark.parametrize("move", [find, miss])
    def test_an_assist_after_a_claim_cannot_erase_a_bad_run(self, player, clock, assist, move):
        game = begin(player, "sprint10")
        move(game)
        assist(game)
        finish(game, clock)
        assert list(Game.objects.attempts()) == [game]
        assert not Game.objects.ranked().exists()
