import pytest

from games.challenges.models import Entry
from games.engine import MODES, code_of
from games.learning.examples import EXAMPLES
from games.models import Game
from tests.factories import UserFactory
from tests.games.challenges.attempts import browser_of, challenge_by, send
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import new_round
from tests.games.learning.test_course import fields_of, next_move
from tests.games.views.markup import read
from tests.playing import abandon, begin

pytestmark = pytest.mark.django_db


def play_example(client, url):
    """As a player who takes every hint. It gives the last scene."""
    scene = read(client.get(url)).by_id("scene")
    for _ in range(6):
        scene = read(client.post(url, fields_of(scene) | next_move(scene))).by_id("scene")
        if scene["data-picks"] == "0":
            return scene
    pytest.fail(f"Stuck on {url}")


def answer(client, key, cards, task=0):
    fields = {"task": task, "card": list(map(code_of, cards))}
    return read(client.post(f"/learn/modes/{key}/", fields)).by_id("scene")


def press_play(client, mode):
    return client.post("/games/new/", {"mode": mode, "if_running": "ask", "example": "first"}).url


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_visitor_plays_an_example_to_its_end_and_no_game_is_made(client, key):
    assert f"Play {MODES[key].name}" in play_example(client, f"/learn/modes/{key}/").text
    assert not Game.objects.exists()


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_examples_board_stays_small(key):
    assert {len(task.cards) for task in EXAMPLES[key].tasks(MODES[key])} == {EXAMPLES[key].size}


@pytest.mark.parametrize("key", ["puzzle", "ultra9puzzle"])
def test_a_puzzle_ends_on_its_last_claim_and_a_repeat_is_named(client, key):
    first, last = EXAMPLES[key].tasks(MODES[key])
    assert (last.cards, len(last.table.sets)) == (first.cards, 1)
    assert "already" in answer(client, key, first.must_take, task=1).text


def test_the_marked_pair_in_ultra_chain_is_from_the_last_find():
    last = EXAMPLES["ultrachain"].tasks(MODES["ultrachain"])[-1]
    assert set(last.prompts[0].marked) < set(last.previous)


@pytest.mark.parametrize("cards", [(0,), (0, 0, 0, 0), (0, 1, 3, 4), tuple(range(7))])
def test_cards_that_do_not_fit_get_a_message(client, cards):
    assert "do not fit" in answer(client, "ultra", cards).text


def test_a_missing_example_or_a_bad_game_is_refused(client):
    assert client.get("/learn/modes/classic/").status_code == 404
    assert client.get("/learn/modes/ghost/?game=x").status_code == 400


def test_a_guests_first_game_waits_face_down_behind_the_example_once(client):
    url = press_play(client, "ghost")
    game = Game.objects.get()
    assert url.startswith("/learn/modes/ghost/")
    links = [(a.text, a["href"]) for a in play_example(client, url).all("a")]
    assert links == [(label, game.get_absolute_url()) for label in ("Skip", "Start the game")]
    assert Game.objects.get().started_at is None
    assert press_play(client, "ghost").startswith("/games/")


def test_no_example_comes_for_a_script_a_plain_mode_or_one_that_is_known(signed_in, player):
    assert signed_in.post("/games/new/", {"mode": "ghost"}).url.startswith("/games/")
    abandon(begin(player, "chain"))
    play_example(signed_in, "/learn/modes/memory/")
    for mode in ("classic", "chain", "memory"):
        assert press_play(signed_in, mode).startswith("/games/")


def test_an_example_leads_to_nobody_elses_game(client, player):
    game = begin(player, "ghost")
    page = read(client.get(f"/learn/modes/ghost/?game={game.uuid}"))
    assert "Skip" not in page.by_id("scene").text


def test_it_comes_before_a_first_challenge_and_spends_no_attempt(player, clock):
    challenge, friend = challenge_by(player, clock, "ultra9"), UserFactory()
    client = browser_of(friend)
    play_example(client, send(client, challenge, example="first").url)
    assert Entry.objects.get(player=friend).started_at is None


def test_it_comes_before_a_first_round(clock):
    teacher = MembershipFactory(is_organiser=True)
    round_, client = new_round(teacher, "puzzle"), browser_of(teacher.player)
    forms = read(client.get(round_.get_absolute_url())).all("form")
    form = next(form for form in forms if form["action"].endswith("/play/"))
    assert client.post(form["action"], fields_of(form)).url.startswith("/learn/modes/puzzle/")
    assert Game.objects.get().started_at is None
