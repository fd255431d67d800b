"""Each gets a clear answer, and changes nothing."""

from contextlib import contextmanager
from uuid import UUID

import pytest
from django.test import Client

from accounts.models import User
from games.engine import DECK
from games.models import Game
from games.services import lifecycle
from games.services.guests import adopt_guest
from tests.factories import PASSWORD, UserFactory
from tests.games.services.support import stored_rows
from tests.games.views.markup import read
from tests.games.views.tab import HTMX, MOVES, Tab

pytestmark = pytest.mark.usefixtures("db", "clock")
every_move = pytest.mark.parametrize("move", MOVES)


@contextmanager
def nothing_changes():
    before = stored_rows()
    yield
    assert stored_rows() == before


@pytest.fixture
def tab(signed_in):
    return Tab.started(signed_in)


def make(move, tab):
    return tab.post(move, **tab.claim_fields(tab.board.sets[0]))


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({"card": ["0000", "0000", "0000"]}, "same card twice"),
        ({"card": ["0000", "0001", "0001"]}, "same card twice"),
        ({"card": ["0000", "0001"]}, "3 cards, not 2"),
        ({"card": ["0000", "0001", "0002", "0010"]}, "3 cards, not 4"),
        ({"card": None}, "card: This field is required"),
        *(
            ({"card": ["0000", "0001", code]}, "is not a card")
            for code in ("0003", "002", "00002", "", " 0002", "red", "\N{FULLWIDTH DIGIT ZERO}002")
        ),
        ({"card": ["0000", "0001", "000\0"]}, "NUL"),
        ({"card": ["0000"] * 81}, "3 cards, not 81"),
        ({"claim_id": None}, "claim_id: This field is required"),
        ({"claim_id": "x" * 65}, "at most 64 characters"),
        ({"claim_id": "a\0b"}, "NUL"),
        ({"turn": "first"}, "turn: Enter a whole number"),
        ({"turn": -1}, "turn: Ensure"),
        ({"turn": 10**30}, "turn: Ensure"),
        ({"turn": "9" * 5000}, "turn:"),
    ],
)
def test_a_malformed_claim_is_refused_with_the_cause(tab, fields, answer):
    with nothing_changes():
        response = tab.find(**fields)
    assert response.status_code == 400
    assert answer in response.text


def test_three_cards_are_no_claim_in_ultra(signed_in):
    tab = Tab.started(signed_in, "ultra")
    with nothing_changes():
        assert "4 cards, not 3" in read(tab.claim(tab.board.cards[:3]), 400).text


def test_a_card_that_is_not_on_the_board_costs_nothing(tab):
    on_board = tab.board.cards
    absent = next(card for card in DECK if card not in on_board)
    with nothing_changes():
        assert "not on the board. No penalty." in read(tab.claim((*on_board[:2], absent))).text


def test_a_claim_before_the_start_reveals_nothing(signed_in):
    tab = Tab(signed_in)
    with nothing_changes():
        reply = read(tab.find())
    assert "has not started" in reply.text
    assert reply.codes == []


@every_move
def test_a_move_in_a_finished_game_gets_the_result(signed_in, clock, move):
    tab = Tab.started(signed_in, "sprint10")
    tab.finish(clock)
    with nothing_changes():
        reply = read(tab.post(move, **tab.claim_fields(tab.board.cards[:3])))
    assert reply.by_id("result")["data-finds"] == "10"
    assert ("takes no more claims" in reply.text) == (move == "claim")


@every_move
def test_someone_elses_game_is_not_found_even_by_an_admin(tab, move):
    tab.client.force_login(UserFactory(admin=True))
    with nothing_changes():
        assert "Only its player" in read(make(move, tab), 404).text
        assert tab.client.get(tab.url).status_code == 404


@every_move
def test_a_guests_game_is_not_found_by_a_visitor_or_another_guest(client, move):
    tab, other = Tab.started(client), Tab(Client())
    with nothing_changes():
        for tab.client in (Client(), other.client):
            assert make(move, tab).status_code == 404
            assert tab.client.get(tab.url).status_code == 404


def test_someone_elses_finished_game_leads_to_its_review_unless_private(tab, player, clock):
    tab.finish(clock)
    tab.client.force_login(UserFactory())
    assert tab.client.get(tab.url).url == f"{tab.url}review/"
    player.is_private = True
    player.save()
    assert tab.client.get(tab.url).status_code == 404


@every_move
def test_an_expired_sign_in_leads_to_the_sign_in_page_and_back(tab, player, move):
    tab.client.logout()
    with nothing_changes():
        response = make(move, tab)
    assert (response.status_code, response.content) == (200, b"")
    assert response["HX-Redirect"] == tab.client.get(tab.url).url
    back = tab.client.post(
        response["HX-Redirect"], {"login": player.username, "password": PASSWORD}
    )
    assert back.url == tab.url


@every_move
def test_a_move_must_be_a_post(tab, move):
    with nothing_changes():
        assert "only POST" in read(tab.client.get(f"{tab.url}{move}/"), 405).text


def test_pages_and_new_games_take_only_their_own_method(tab):
    with nothing_changes():
        assert tab.client.get("/games/new/").status_code == 405
        for url in ("/", "/learn/", tab.url):
            assert tab.client.post(url).status_code == 405


@every_move
def test_a_move_needs_the_csrf_token(tab, player, move):
    tab.client = Client(enforce_csrf_checks=True)
    tab.client.force_login(player)
    with nothing_changes():
        assert make(move, tab).status_code == 403


@pytest.mark.parametrize("game_id", [str(UUID(int=7)), "1", "9" * 40, "-1", "x"])
def test_an_unknown_or_huge_id_is_not_found(signed_in, game_id):
    assert signed_in.get(f"/games/{game_id}/").status_code == 404
    assert signed_in.post(f"/games/{game_id}/start/").status_code == 404


@pytest.mark.parametrize("url", ["/games/", "/leaderboards/"])
@pytest.mark.parametrize("page", ["9" * 30, "0", "last"])
def test_an_impossible_page_number_is_refused(signed_in, url, page):
    assert "page:" in read(signed_in.get(url, {"page": page}), 400).text


@pytest.mark.parametrize("url", ["/games/%00/", "/players/a%00/", "/leaderboards/?mode=%00"])
def test_a_nul_in_the_address_is_refused(signed_in, url):
    assert "NUL" in read(signed_in.get(url), 400).text


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({"mode": "poker"}, "There is no mode 'poker'. The modes are classic, sprint10"),
        ({"mode": "<b>"}, "There is no mode '<b>'"),
        ({"mode": "classic", "date": "2026-03-10"}, "Classic takes no date"),
        ({"if_running": "maybe"}, "if_running: Choose one of replace, ask"),
        ({"restart": "1"}, "restart: Enter a valid UUID"),
    ],
)
def test_a_game_that_does_not_exist_is_not_made(tab, fields, answer):
    with nothing_changes():
        assert answer in read(tab.client.post("/games/new/", fields), 400).text


def test_too_many_new_games_are_refused(tab, monkeypatch):
    monkeypatch.setattr(lifecycle, "GAMES_PER_MINUTE", 1)
    with nothing_changes():
        assert "1 game a minute" in read(tab.client.post("/games/new/"), 429).text


def test_a_guest_who_signs_in_elsewhere_while_starting_a_game_is_told(client, player, monkeypatch):
    Tab.started(client)
    new_game = lifecycle.new_game

    def overtaken(guest, *arguments, **options):
        adopt_guest(User.objects.get(pk=guest.pk), player)
        return new_game(guest, *arguments, **options)

    monkeypatch.setattr(lifecycle, "new_game", overtaken)
    assert "another tab" in read(client.post("/games/new/"), 409).text
    assert Game.objects.get().player == player


def test_every_answer_to_a_script_names_the_request_that_it_answers(tab):
    strict = Client(enforce_csrf_checks=True)
    path = f"{tab.url}claim/"
    answers = [tab.find(), tab.find(card="x"), strict.post(path, headers=HTMX)]
    tab.client.force_login(UserFactory())
    answers.append(tab.find())
    assert [answer.status_code for answer in answers] == [200, 400, 403, 404]
    assert {answer["Tercet-Answers"] for answer in answers} == {f"POST {path}"}
    assert tab.client.get("/a%0Aé/", headers=HTMX)["Tercet-Answers"] == "GET /a%0A%C3%A9/"
