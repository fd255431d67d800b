import csv
import re
from io import StringIO

import pytest

from games.engine import parse_code
from games.models import Game
from games.services import moderation
from tests.factories import UserFactory
from tests.games.selectors.histories import practice, simulated, sprints
from tests.playing import begin, claim, finish, miss

NAMES = ("games", "finds")


def rows(client, name):
    return list(csv.reader(StringIO(client.get(f"/stats/{name}.csv").getvalue().decode())))


def test_games_csv_has_a_row_for_each_game(signed_in, player, clock):
    first = begin(player, "sprint10")
    miss(first)
    finish(first, clock, 2000)
    given_up, held, voided = sprints(player, clock, None, 5, 30)
    moderation.void(Game.objects.filter(pk=voided.pk), UserFactory(admin=True), "A script")
    games = (first, given_up, held, voided, practice(player, clock), begin(player))

    header, *body = rows(signed_in, "games")

    assert ",".join(header) == (
        "id,mode,status,practice,held,void,started_at,time_ms,finds,misses,occasion"
    )
    assert [row[0] for row in body] == [str(game.uuid) for game in games]
    assert body[0][6] == "2026-03-11T12:00:00.000+00:00"
    assert [",".join(row[1:6] + row[7:]) for row in body] == [
        "sprint10,finished,false,false,false,23000,10,1,free",
        "sprint10,abandoned,false,false,false,,1,0,free",
        "sprint10,finished,false,true,false,5000,10,0,free",
        "sprint10,finished,false,false,true,30000,10,0,free",
        "sprint10,finished,true,false,false,10000,10,0,free",
        "classic,running,false,false,false,,0,0,free",
    ]


def test_finds_csv_keeps_leading_zeros_in_a_cell_of_text(signed_in, player, clock):
    cards = tuple(map(parse_code, ["0002", "0000", "0001"]))
    game = begin(player, top=cards)
    clock.advance(ms=1234)
    claim(game, cards)

    assert rows(signed_in, "finds") == [
        ["game_id", "turn", "cards", "find_ms"],
        [str(game.uuid), "0", "0000 0001 0002", "1234"],
    ]


@pytest.mark.parametrize("name", NAMES)
def test_an_export_has_ones_own_rows_only_and_no_formula(signed_in, player, clock, name):
    sprints(UserFactory(), clock, 20)
    simulated(player, 2, "blitz")

    _, *body = rows(signed_in, name)

    assert {row[0] for row in body} == {str(game.uuid) for game in player.games.all()}
    assert not [cell for row in body for cell in row if re.match(r"[=+\-@\s]", cell)]


def test_a_long_export_streams_in_pieces_as_a_download(signed_in, player, clock):
    simulated(player, 120)

    response = signed_in.get("/stats/finds.csv")
    lines = [piece.count(b"\r\n") for piece in response.streaming_content]

    assert response["Content-Type"] == "text/csv; charset=utf-8"
    assert response["Content-Disposition"] == 'attachment; filename="finds.csv"'
    assert sum(lines) == 1 + sum(game.turn for game in player.games.all())
    assert lines[:2] == [500, 500]


def test_a_guest_can_export(client, db):
    address = client.post("/games/new/", {"mode": "junior"}).url
    client.post(f"{address}start/")
    assert [row[1] for row in rows(client, "games")] == ["mode", "junior"]


@pytest.mark.parametrize("name", NAMES)
def test_a_stranger_is_asked_to_sign_in(client, db, name):
    assert client.get(f"/stats/{name}.csv").url == f"/accounts/login/?next=/stats/{name}.csv"
