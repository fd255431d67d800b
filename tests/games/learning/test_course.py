import re

import pytest

from accounts.models import User
from games.models import Game
from tests.games.views.markup import read

pytestmark = pytest.mark.django_db

COURSE = "/learn/method/"
LESSONS = ["third-card", "biggest-group", "across", "new-cards"]


def fields_of(form):
    return {one["name"]: one["value"] for one in form.all("input")}


def next_move(scene):
    """That of a player who knows nothing: take every hint, then do as the last one says."""
    buttons = {one.text: {one["name"]: one["value"]} for one in scene.all("button", "name")}
    if move := buttons.get("Next") or buttons.get("Hint"):
        return move
    if told := re.search("Choose “(.+)”", scene.text):
        return buttons[told[1]]
    return {"card": [one["data-card"] for one in scene.all("button", "data-hinted")]}


def play_board(client, url):
    """The address that it leads to."""
    response = client.get(url)
    for _ in range(30):
        scene = read(response).by_id("scene")
        assert "objection" not in response.text
        if "You found a set!" in scene.text:
            return scene.all("a")[-1]["href"]
        response = client.post(url, fields_of(scene) | next_move(scene))
    pytest.fail(f"Stuck on {url}")


def play_lesson(client, key):
    url = f"{COURSE}{key}/1/"
    while not url.endswith("/done/"):
        url = play_board(client, url)
    return read(client.get(url)).by_id("lesson-done")


def main_link(client):
    return read(client.get(COURSE)).by_id("main").all("a")[0]["href"]


def say(client, board, **fields):
    return read(client.post(f"{COURSE}{board}/", fields)).by_id("say").text


def test_hints_alone_take_a_visitor_through_the_course_to_a_game_and_make_nobody(client):
    for key in LESSONS:
        assert main_link(client) == f"{COURSE}{key}/1/"
        end = play_lesson(client, key)
    assert "You know the whole method!" in end.text
    assert not User.objects.exists()
    [form] = end.all("form")
    client.post(form["action"], fields_of(form))
    assert Game.objects.get().mode == "classic"


@pytest.mark.parametrize(
    ("key", "drill"), [("third-card", "third"), ("biggest-group", "group"), ("across", "unlike")]
)
def test_a_lesson_leads_to_its_drill(client, key, drill):
    [form] = play_lesson(client, key).all("form")
    assert client.post(form["action"], fields_of(form)).status_code == 302
    assert Game.objects.get().mode == drill


def test_the_place_outlasts_a_first_game_a_board_played_again_and_signing_up(client):
    first = f"{COURSE}third-card/1/"
    place = play_board(client, play_board(client, first))
    client.post("/games/new/", {"mode": "junior"})
    play_board(client, first)
    password = "three cards make a set"
    client.post(
        "/accounts/signup/", {"username": "Marsha", "password1": password, "password2": password}
    )
    assert Game.objects.get().player.username == "Marsha"
    assert main_link(client) == place == f"{COURSE}third-card/3/"
    assert client.get(f"{COURSE}third-card/done/").url == place


def test_each_wrong_card_is_explained_and_the_task_stays(client):
    cards = read(client.get(f"{COURSE}third-card/4/")).all("button", "data-card")
    said = [say(client, "third-card/4", card=card["data-card"]) for card in cards]
    wrong = [text for text in said if not text.startswith("You found a set!")]
    assert len(wrong) == len(cards) - 1
    assert all(re.match("Not a set: two .*Which card", text) for text in wrong)


def test_a_wrong_group_is_counted_and_shown_in_the_players_colours(signed_in, player):
    player.colours = "colour-blind"
    player.save()
    said = [say(signed_in, "biggest-group/1", choice=choice) for choice in range(3)]
    [right] = [text for text in said if "Another is bigger." not in text]
    assert re.search("Seven cards are (orange|blue|black)", right)
    assert sum(map(int, re.findall(r"That group has (\d)", " ".join(said)))) == 12 - 7


@pytest.mark.parametrize("cards", [["0000"], ["0000"] * 3, ["0000", "0001", "0002"]])
def test_cards_that_are_not_three_of_the_board_solve_nothing(client, cards):
    assert say(client, "across/3", card=cards).startswith("A set is three different cards")


@pytest.mark.parametrize(
    "fields", [{"task": 99}, {"task": -1}, {"choice": 3}, {"card": "3333"}, {"move": "x"}]
)
def test_a_malformed_move_is_refused(client, fields):
    assert client.post(f"{COURSE}biggest-group/1/", fields).status_code == 400


@pytest.mark.parametrize("path", ["nothing/1/", "nothing/done/", "across/0/", "across/4/"])
def test_an_unknown_lesson_or_board_is_not_found(client, path):
    assert client.get(COURSE + path).status_code == 404
