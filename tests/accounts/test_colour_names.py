import pytest

from accounts.models import User
from accounts.palettes import custom_palette, word_for
from tests.accounts.visits import save_settings
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.django_db

SPREAD = {
    "grey": "#666666 #808080 #999999 #555555 #bbbbbb #696969 #778899",
    "black": "#111111 #1a1a1a #222222",
    "blue": "#00aaff #0066cc #1e90ff #4682b4 #191970 #87ceeb #3333ff #003366 #6495ed #336699",
    "teal": "#008080 #20b2aa #00ced1 #006666 #40e0d0",
    "green": "#00ff00 #228b22 #006400 #2e8b57 #6b8e23 #00cc66 #99cc00 #003300 #556b2f #8fbc8f",
    "yellow": "#ffd700 #cccc00 #e0c020",
    "orange": "#ffa500 #ff6600 #ff7f00 #e67e22",
    "red": "#cc0000 #dc143c #b22222 #800000 #ff3333 #e74c3c #cd5c5c",
    "pink": "#ff1493 #ff66cc #ffb6c1 #db7093 #ff99cc",
    "purple": "#663399 #9400d3 #8a2be2 #4b0082 #9370db #9b59b6 #660066",
    "brown": "#a0522d #663300 #996633 #5c4033 #d2b48c #795548",
}


@pytest.mark.parametrize("word", SPREAD)
def test_a_colour_gets_its_everyday_word(word):
    colours = SPREAD[word].split()
    assert {colour: word_for(colour) for colour in colours} == dict.fromkeys(colours, word)


def test_shades_of_one_colour_are_its_light_and_its_dark():
    blues = custom_palette(("#0000ff", "#000080", "#50a0ff"))
    assert blues.names == ("blue", "dark blue", "light blue")


def names():
    return User.objects.get().palette.names


def test_a_name_left_alone_follows_its_colour(client):
    save_settings(client, colour_name_1="  fire   red ")
    assert names() == ("fire red", "green", "purple")
    save_settings(client, colours="custom", colour_2="#00aaff", colour_3="#666666")
    assert names() == ("fire red", "blue", "grey")
    assert "fire red, blue and grey" in read(client.get("/accounts/settings/")).text
    save_settings(client, colour_name_1="")
    assert names() == ("red", "blue", "grey")


@pytest.mark.parametrize(
    ("changes", "answer"),
    [
        ({"colour_name_1": "Mint", "colour_name_3": " mint"}, "Two colours are called “Mint”"),
        ({"colour_name_3": "GREEN"}, "Two colours are called “green”"),
        ({"colour_name_1": "blue", "colours": "colour-blind"}, "Two colours are called “blue”"),
        ({"colour_name_1": "x" * 17}, "at most 16 characters"),
        ({"colour_name_1": "\N{ZERO WIDTH SPACE}"}, "needs a letter"),
    ],
)
def test_names_that_tell_no_colours_apart_are_refused(signed_in, changes, answer):
    assert answer in read(save_settings(signed_in, **changes)).text
    assert names() == ("red", "green", "purple")


def test_names_that_came_to_clash_give_way_to_the_usual_ones():
    player = User(colours="colour-blind", colour_name_1="blue")
    assert player.palette.names == ("orange", "blue", "black")


def test_a_name_stays_text_and_stays_with_its_player(signed_in):
    name = '"><i>%s{0}&lt;'
    save_settings(signed_in, colour_name_1=name, colour_name_2=f"{name}2", colour_name_3=f"{name}3")
    board = Tab.started(signed_in).load()
    assert all(name in button["aria-label"] for button in board.by_id("board").all("button"))
    lesson = read(signed_in.get("/learn/", {"exercise": 1, "card": "2002"}))
    assert f"two are {name}2 and one is {name}3" in lesson.by_id("feedback-1").text
    assert board.all("i") == lesson.all("i") == []

    signed_in.logout()
    assert "%s" not in signed_in.get("/learn/").text
