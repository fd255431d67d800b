"""Prepared SQL reads and writes exactly what the ORM does."""

from datetime import timedelta

from django.db.models import BigIntegerField, CharField, DateTimeField, F, UUIDField, Value

from config.common.claim_sql import (
    Given,
    Prepared,
    columns,
    insert,
    instance,
    update_changes,
    values_of,
    with_parent,
)
from games.models import Board, Game
from tests import playing


def stored(row):
    return type(row).objects.values(*columns(type(row))).get(pk=row.pk)


def test_each_run_takes_its_own_values_and_gives_what_the_orm_does(player, clock):
    games = [playing.play(player, clock, "junior"), playing.begin(player, "daily")]
    by_id = Prepared(
        Game.objects.filter(uuid=Given("id", UUIDField()), void=False).values_list(*columns(Game))
    )
    for game in games:
        (row,) = by_id.rows(id=game.uuid)
        loaded = instance(Game, row)
        assert {name: getattr(loaded, name) for name in columns(Game)} == stored(game)


def test_fixed_and_given_values_mix_and_times_compare_to_the_microsecond(player, clock):
    game = playing.begin(player, "chain")
    playing.begin(player, "ultra")
    since = Prepared(
        Game.objects.filter(mode="chain", created_at__gte=Given("at", DateTimeField())).values_list(
            "pk"
        )
    )
    assert [pk for (pk,) in since.rows(at=game.created_at)] == [game.pk]
    assert since.rows(at=game.created_at + timedelta(microseconds=1)) == []


def test_a_percent_sign_stays_one_in_the_sql_and_in_a_value(player):
    game = playing.begin(player)
    query = Prepared(
        Game.objects.filter(pk=Given("pk", BigIntegerField())).values_list(
            F("pk") % 1, Given("text", CharField()), Value("%s")
        )
    )
    assert [tuple(row) for row in query.rows(pk=game.pk, text="%(p0)s")] == [(0, "%(p0)s", "%s")]


def test_a_row_comes_with_its_parent(player, django_assert_num_queries):
    game = playing.begin(player)
    query = Prepared(Board.objects.values_list(*columns(Board), *columns(Game, through="game")))
    with django_assert_num_queries(1):
        (board,) = (with_parent(Board, "game", row) for row in query.rows())
        assert (board.turn, board.game.uuid, board.game.deck) == (0, game.uuid, game.deck)


def test_insert_stores_every_field(player):
    game = playing.begin(player, "chain")
    playing.find(game)
    board = playing.board_of(game)
    expected = stored(board)
    board.turn = 99
    insert(board)
    copy = stored(Board.objects.get(game=game, turn=99))
    assert copy == expected | {"id": copy["id"], "turn": 99}


def test_an_update_saves_whichever_fields_changed_and_no_other_row(player):
    game, other = playing.begin(player), playing.begin(player, "ultra")
    before, other_before = values_of(game), stored(other)
    game.expires_at += timedelta(microseconds=1)
    game.void, game.seed = True, 7
    update_changes(game, before)
    assert stored(game) == before | {"expires_at": game.expires_at, "void": True, "seed": 7}
    assert stored(other) == other_before
