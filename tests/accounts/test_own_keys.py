import pytest

from accounts import keys
from accounts.models import User
from tests.accounts.visits import save_settings
from tests.games.views.markup import read
from tests.games.views.tab import Tab

pytestmark = pytest.mark.django_db


def choose(client, typed, **changes):
    return save_settings(client, key_preset="custom", own_keys=typed, **changes)


def keys_on_the_board(client):
    buttons = Tab.started(client).load().by_id("board").all("button")
    return "".join(button["aria-keyshortcuts"] for button in buttons[:12])


@pytest.mark.parametrize(
    "typed",
    [
        "123qweasdzxc",
        " 123 QWE  asd Zxc ",
        "123, qwe, asd, zxc,",
        "123qwe,asdzxc",
        "1,2,3,q,w,e,a,s,d,z,x,c",
        "1 2 3\r\nq w e\r\n\r\na s d\r\nz x c\r\n",
        "123\tqwe\N{NO-BREAK SPACE}asd zxc",
        "1qaz 2wsx 3edc",
        "1 q a z\n2 w s x\n3 e d c",
    ],
)
def test_keys_are_read_as_people_type_them(typed):
    assert keys.read(typed) == "123qweasdzxc"


@pytest.mark.parametrize("preset", [keys.LEFT_HAND, keys.RIGHT_HAND])
def test_a_preset_has_no_clash_and_reads_back_with_its_comma(preset):
    for layout in (preset.wide, preset.tall):
        assert len(set(layout + preset.chain)) == keys.MOST + 4
        assert keys.read(" ".join(keys.in_threes(layout))) == keys.read(layout) == layout


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("123 qwe asd zxQ", "“Q” is there more than once"),
        ("123 qwe asd zx9", "“9” is taken. In Chain"),
        ("123 qwe asd", "You typed 9 keys. A board has 12 cards"),
        (" , ", "Type your keys here"),
        ("123 qwe asd zx😀", "“😀” is not a key"),
        ("123 qwe asd zx\N{ZERO WIDTH SPACE}", "“U+200B” is not a key"),
        pytest.param("ab" * 500, "Type up to 27", id="too many"),
    ],
)
def test_keys_that_would_not_work_are_refused_by_name(signed_in, typed, answer):
    assert answer in read(choose(signed_in, typed, theme="dark")).text
    assert User.objects.values_list("own_keys", "theme").get() == ("", "system")


def test_own_keys_reach_the_board_as_text(client):
    choose(client, '&é" <b> QSD wxc', board_shape="columns")
    assert keys_on_the_board(client) == '&é"<b>qsdwxc'


@pytest.mark.parametrize("typed", ["123qweasdzxc", "poiuytrewq-7", "абвгдежзийклм"])
def test_every_card_of_memory_and_of_a_chain_has_a_key_of_its_own(typed):
    own = keys.own(typed)
    for board in (own.wide, own.tall):
        assert board.startswith(typed)
        assert len(board) >= keys.LARGEST_CLASSIC_BOARD
        assert len(set(board + own.chain)) == len(board + own.chain)


def test_settings_says_how_far_few_keys_reach(client):
    choose(client, "123 qwe asd zxc rty")
    assert "Your keys reach card 15." in read(client.get("/accounts/settings/")).text


@pytest.mark.parametrize(
    ("preset", "shape", "expected"),
    [
        ("left", "auto", "qazwsxedcrfv"),
        ("left", "columns", "123qweasdzxc"),
        ("right", "rows", "yhnujmik,ol."),
        ("right", "columns", "789uiojklm,."),
    ],
)
def test_a_preset_follows_the_shape(client, preset, shape, expected):
    save_settings(client, key_preset=preset, board_shape=shape)
    assert keys_on_the_board(client) == expected
