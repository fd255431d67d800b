import pytest
from django.test import Client

from accounts.models import User
from accounts.palettes import COLOUR_BLIND, STANDARD, contrast_on_white, custom_palette
from accounts.preferences.forms import SettingsForm
from accounts.services import delete_player
from tests.accounts.visits import save_settings, sign_in, sign_out
from tests.factories import UserFactory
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


class OpenPage:
    """The Settings page, left open. It sends what a browser would, with the hidden fields."""

    def __init__(self, client):
        self.client = client
        self._show(client.get("/accounts/settings/"))

    def _show(self, response):
        self.page = read(response)
        self.fields = {
            field["name"]: field.attrs.get("value", "on" if field["type"] == "checkbox" else "")
            for field in self.page.by_id("settings").all("input")
            if field["type"] not in {"checkbox", "radio"} or "checked" in field.attrs
        }

    def save(self, **changes):
        fields = {name: value for name, value in (self.fields | changes).items() if value}
        self._show(self.client.post("/accounts/settings/", fields, follow=True))
        return self.page.text


def stored(*names):
    return User.objects.values_list(*names).get()


def test_an_old_page_saves_only_what_was_changed_on_it(signed_in, player):
    phone = Client()
    phone.force_login(player)
    laptop = OpenPage(signed_in)
    OpenPage(phone).save(is_private="on", card_keys=None, orientation="upright", **OWN)
    assert "Settings saved." in laptop.save(theme="dark", sound="on")
    assert stored("is_private", "card_keys", "orientation") == (True, False, "upright")
    assert stored("theme", "sound") == ("dark", True)
    assert stored(*OWN) == tuple(OWN.values())


def test_a_box_can_be_unticked_and_sent_twice(anyone):
    OpenPage(anyone).save(sound="on")
    for page in (OpenPage(anyone), OpenPage(anyone)):
        assert "Settings saved." in page.save(sound=None, card_keys=None)
        assert stored("sound", "card_keys") == (False, False)


def test_a_refused_page_still_knows_what_was_changed_on_it(signed_in):
    page = OpenPage(signed_in)
    User.objects.update(is_private=True)
    assert "too pale" in page.save(**OWN | {"colour_2": "#ffff00"}, sound="on")
    page.save(colour_2=OWN["colour_2"])
    assert stored("is_private", "sound", *OWN) == (True, True, *OWN.values())


def test_two_pages_cannot_mix_their_colours_into_an_unplayable_palette(anyone):
    OpenPage(anyone).save(**OWN)
    first, second = OpenPage(anyone), OpenPage(anyone)
    first.save(colour_1="#000000")
    second.save(colour_2="#000000")
    assert User.objects.get().palette.colours == (OWN["colour_1"], "#000000", OWN["colour_3"])


def test_a_colour_that_the_browser_puts_in_lower_case_is_no_change(signed_in):
    User.objects.update(colour_1="#AA0000")
    page = OpenPage(signed_in)
    User.objects.update(**OWN)
    page.save(colour_1="#aa0000", theme="dark")
    assert stored(*OWN) == tuple(OWN.values())


def test_a_script_that_posts_the_visible_fields_sets_them_all(signed_in):
    User.objects.update(is_private=True, sound=True)
    fields = OWN | {"theme": "dark", "orientation": "auto", "hide_clock": "on"}
    assert signed_in.post("/accounts/settings/", fields).status_code == 302
    assert stored("theme", "hide_clock") == ("dark", True)
    assert stored("is_private", "sound", "card_keys") == (False, False, False)


@pytest.mark.parametrize(
    ("was_member", "is_member"), [(True, False), (False, True), (True, True)], ids=str
)
def test_a_page_opened_for_someone_else_saves_nothing(client, player, was_member, is_member):
    if was_member:
        client.force_login(UserFactory())
    page = OpenPage(client)
    sign_out(client)
    if is_member:
        sign_in(client, player.username)
    answer = page.save(theme="dark")
    assert "not saved" in answer
    assert "Settings saved." not in answer
    assert set(User.objects.values_list("kind", "theme")) == {("member", "system")}


def test_a_page_opened_before_the_first_game_saves_for_that_guest(client):
    page = OpenPage(client)
    tab = Tab(client)
    page.save(theme="dark")
    assert tab.game.player.theme == "dark"


def test_saving_while_the_player_is_being_deleted_is_refused(anyone, monkeypatch):
    Tab(anyone)
    page = OpenPage(anyone)
    is_valid = SettingsForm.is_valid

    def overtaken(form):
        delete_player(form.instance.pk)
        return is_valid(form)

    with monkeypatch.context() as patch:
        patch.setattr(SettingsForm, "is_valid", overtaken)
        response = anyone.post("/accounts/settings/", page.fields | {"theme": "dark"})
    assert "not saved" in read(anyone.get(response.url)).text
    assert not User.objects.exists()


NEWER = {
    "colour_name_1": "blue",
    "board_shape": "columns",
    "card_size": "small",
    "key_preset": "custom",
    "own_keys": "yhnujmik,ol.",
    "live_split": True,
}


def test_a_script_that_knows_only_the_first_fields_leaves_the_rest_alone(signed_in):
    User.objects.update(**NEWER)
    fields = OWN | {"theme": "dark", "orientation": "auto"}
    assert signed_in.post("/accounts/settings/", fields).status_code == 302
    assert stored("theme", *NEWER) == ("dark", *NEWER.values())


def test_an_old_page_leaves_alone_the_board_and_keys_chosen_since(signed_in):
    page = OpenPage(signed_in)
    User.objects.update(**NEWER)
    page.save(theme="dark")
    assert stored("theme", *NEWER) == ("dark", *NEWER.values())


def test_the_live_split_can_be_turned_on_and_off(anyone):
    for value, expected in (("on", True), (None, False)):
        OpenPage(anyone).save(live_split=value)
        assert stored("live_split") == (expected,)


def links_back(page):
    return [link["href"] for link in page.all("a") if link.text == "Back to my game"]


def test_saving_offers_the_way_back_to_the_game(anyone):
    game_url = Tab.started(anyone).game.get_absolute_url()
    fields = OpenPage(anyone).fields | {"theme": "dark"}
    page = read(anyone.post(f"/accounts/settings/?next={game_url}", fields, follow=True))
    assert "Settings saved." in page.text
    assert links_back(page) == [game_url]


@pytest.mark.parametrize(
    "address", ["https://example.com/", "//example.com/", "javascript:go()", "/stats/"]
)
def test_the_way_back_leads_only_to_a_game(client, address):
    assert links_back(read(client.get("/accounts/settings/", {"next": address}))) == []


@pytest.mark.parametrize(
    ("colour", "word"), [("#00aaff", "blue"), ("#nonsense", "red"), ("#ggg", "red")]
)
def test_a_preview_names_the_colours_and_saves_nothing(client, colour, word):
    preview = client.get("/accounts/settings/preview/", {"colours": "custom", "colour_1": colour})
    assert f"{word}, green and purple" in read(preview).text
    assert not User.objects.exists()
