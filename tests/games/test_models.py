"""What the database refuses by itself, whatever the services do, and how it keeps cards."""

from uuid import uuid4

import pytest
from django.core import serializers
from django.db import IntegrityError, connection
from django.utils import timezone

from games.daily.models import DailyDeal
from games.models import Best, Board, Find, Game, Hint, Miss
from tests.games.services.support import hint, stored_rows
from tests.playing import abandon, begin, board_of, find, miss, play

pytestmark = pytest.mark.usefixtures("clock")


def save_copy(row, **changes):
    row.pk = None
    for name, value in changes.items():
        setattr(row, name, value)
    row.save(force_insert=True)


@pytest.fixture
def a_row_of_each_kind(player, clock):
    play(player, clock, "daily")
    game = begin(player)
    miss(game)
    hint(game)


@pytest.mark.usefixtures("a_row_of_each_kind")
@pytest.mark.parametrize(
    ("model", "changes"),
    [
        pytest.param(Board, {}, id="two boards on a turn"),
        pytest.param(Find, {"claim_id": "other"}, id="two finds on a turn"),
        pytest.param(Find, {"turn": 99}, id="one find twice"),
        pytest.param(Find, {"turn": 99, "claim_id": "other", "find_ms": -1}, id="a negative time"),
        pytest.param(Miss, {"turn": 99}, id="one miss twice"),
        pytest.param(Hint, {"at_ms": 99}, id="one hint twice"),
        pytest.param(Best, {"score": 1}, id="two bests in a period"),
        pytest.param(DailyDeal, {"seed": 1}, id="two deals on a day"),
    ],
)
def test_the_database_refuses(model, changes):
    with pytest.raises(IntegrityError):
        save_copy(model.objects.first(), **changes)


@pytest.mark.parametrize("mode", ["classic", "daily"])
def test_the_database_refuses_a_second_running_game(player, mode):
    game = begin(player, mode)
    with pytest.raises(IntegrityError):
        save_copy(game, uuid=uuid4(), practice=True)


def test_the_database_refuses_a_second_ranked_daily_but_not_practice(player):
    game = abandon(begin(player, "daily"))
    save_copy(game, uuid=uuid4(), practice=True)
    with pytest.raises(IntegrityError):
        save_copy(game, uuid=uuid4(), practice=False)


@pytest.mark.parametrize(
    "change",
    [{"status": "running"}, {"status": "abandoned"}, {"status": "won"}]
    + [{name: None} for name in ("score", "time_ms", "ended_at")],
)
def test_the_database_refuses_a_status_that_disagrees_with_the_result(player, clock, change):
    play(player, clock, "daily")
    with pytest.raises(IntegrityError):
        Game.objects.update(**change)


def test_the_database_refuses_a_running_game_that_never_expires(player):
    begin(player)
    with pytest.raises(IntegrityError):
        Game.objects.update(expires_at=None)


def test_cards_are_stored_as_codes_that_a_person_can_read(player):
    game = begin(player)
    cards, sets = (5, 0, 75), ((0, 1, 2), (0, 3, 6))
    game.boards.update(cards=cards, sets=sets)
    with connection.cursor() as cursor:
        cursor.execute("SELECT cards, sets, previous FROM games_board")
        assert cursor.fetchall() == [("0012 0000 2210", "0000 0001 0002,0000 0010 0020", "")]
    board = board_of(game)
    assert (board.cards, board.sets, board.previous) == (cards, sets, ())


def test_a_board_survives_a_dump_and_a_load(player):
    game = begin(player, "chain")
    board = find(game).after
    (loaded,) = serializers.deserialize("json", serializers.serialize("json", [board]))
    assert loaded.object.as_table() == board.as_table()


def test_times_beyond_32_bits_fit(player, clock):
    game = begin(player)
    while game.clock_at(timezone.now()) < 2**31:
        clock.advance(hours=23)
        miss(game)
    find(game)
    assert game.finds.get().find_ms >= 2**31


def test_games_without_a_result_sort_last(player, clock):
    abandoned, finished = abandon(begin(player)), play(player, clock, "daily")
    assert list(Game.objects.best_first()) == [finished, abandoned]


@pytest.mark.usefixtures("a_row_of_each_kind")
def test_deleting_a_player_deletes_all_that_they_played(player):
    assert all(stored_rows())
    player.delete()
    assert not any(stored_rows())
