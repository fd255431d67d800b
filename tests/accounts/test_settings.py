import pytest

from accounts.models import User
from accounts.palettes import COLOUR_BLIND, STANDARD, contrast_on_white, custom_palette
from tests.accounts.visits import save_settings
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.django_db

OWN = {"colours": "custom", "colour_1": "#ff69b4", "colour_2": "#0000ff", "colour_3": "#8b4513"}


@pytest.fixture(params=["client", "signed_in"], ids=["guest", "member"])
def anyone(request):
    return request.getfixturevalue(request.param)


def test_preferences_reach_the_board(anyone):
    before = Tab.started(anyone).load()
    assert "hidden" not in before.by_id("clock").attrs
    assert "data-sound" not in before.by_id("play").attrs

    save_settings(
        anyone, theme="dark", orientation="upright", hide_clock=True, sound=True, card_keys=False
    )
    page = Tab.started(anyone).load()
    assert page.all("html")[0]["data-theme"] == "dark"
    assert page.by_id("play")["data-orientation"] == "upright"
    assert "hidden" in page.by_id("clock").attrs
    assert "data-sound" in page.by_id("play").attrs
    assert page.by_id("board").all(having="aria-keyshortcuts") == []


def test_own_colours_give_the_ink_and_the_words(anyone):
    save_settings(anyone, **OWN, colour_marks=True)
    buttons = Tab.started(anyone).load().by_id("board").all("button")
    assert len(buttons) >= 12
    for button in buttons:
        colour = int(button["data-card"][3])
        values = {value for part in button.all() for value in part.attrs.values()}
        assert ("pink", "blue", "brown")[colour] in button["aria-label"]
        assert {OWN[f"colour_{colour + 1}"], f"#mark-{colour}"} <= values


@pytest.mark.parametrize(
    ("changes", "answer"),
    [
        ({"colour_2": "#ff69b0"}, "too alike"),
        ({"colour_2": "#fffff0"}, "too pale"),
        ({"colour_2": "#ffff00"}, "too pale"),
        ({"colour_2": "#00ffff"}, "too pale"),
        ({"colour_2": "blue"}, "Give a colour such as"),
        ({"colour_2": "#gggggg"}, "Give a colour such as"),
        ({"colour_2": ""}, "required"),
        ({"theme": "neon"}, "valid choice"),
    ],
)
def test_unplayable_settings_are_refused_whole(anyone, changes, answer):
    assert answer in read(save_settings(anyone, **OWN | changes)).text
    assert User.objects.get().palette == STANDARD


def test_only_a_member_can_be_private(anyone):
    save_settings(anyone, is_private=True)
    user = User.objects.get()
    assert user.is_private != user.is_guest


def test_settings_change_nothing_but_preferences(signed_in, player):
    save_settings(signed_in, theme="dark", is_staff=True, username="root")
    user = User.objects.get()
    assert (user.theme, user.is_staff, user.username) == ("dark", False, player.username)


@pytest.mark.parametrize("palette", [STANDARD, COLOUR_BLIND])
def test_the_built_in_colours_keep_their_words_as_ones_own(palette):
    assert custom_palette(palette.colours) == palette


@pytest.mark.parametrize(("colour", "ratio"), [("#ffffff", 1), ("#767676", 4.54), ("#000000", 21)])
def test_contrast_is_wcags(colour, ratio):
    assert contrast_on_white(colour) == pytest.approx(ratio, abs=0.005)


def test_three_shades_of_one_colour_get_three_words():
    assert len(set(custom_palette(("#0000ff", "#000080", "#50a0ff")).words)) == 3
