"""Hints that teach: the first narrows the board, and the rest show the set that it meant."""

import pytest

from games.engine import MODES, code_of
from games.models import Hint
from games.selectors.replay import replay
from tests.engine.oracle import cards
from tests.games.views.markup import read
from tests.games.views.tab import Tab, codes

pytestmark = pytest.mark.usefixtures("clock")

SEVEN_RED = cards("0000 1000 2000 0110 1110 0210 1220 0101 1201 2221 0122 2012")


def shown_by(page):
    state = page.by_id("state").attrs
    return state.get("data-look", "").split(), state["data-hints"].split()


def press(tab, look=(), hinted=()):
    """As the page does, given what it has on it."""
    return read(tab.post("hint", look=len(look), hints=len(hinted), turn=tab.game.turn))


def test_the_first_hint_says_why_and_names_the_cards_through_a_retry_a_reload_and_a_pause(
    signed_in,
):
    tab = Tab.started(signed_in, top=SEVEN_RED)
    pages = [press(tab), press(tab), tab.load()]
    tab.post("pause")
    for page in (*pages, read(tab.post("resume"))):
        assert shown_by(page) == (list(map(code_of, SEVEN_RED[:7])), [])
        assert page.by_id("message").text.startswith(
            "Seven cards are red. There is a set among them. Look at: one solid red oval, two"
        )
    (step,) = replay(tab.game)
    assert (step.look, step.hints, step.hint_count) == (SEVEN_RED[:7], [], 1)


@pytest.mark.parametrize(
    "mode", ["classic", "sprint10", "sprint30", "blitz", "daily", "junior", "puzzle", "shuffle"]
)
def test_hints_lead_to_a_set_that_is_left_among_the_narrowed_cards(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    for _ in range(5):
        look, hinted = shown_by(press(tab))
        assert not hinted
        assert set() < set(look) < set(codes(tab.board.cards))
        for _ in range(3):
            _, hinted = shown_by(press(tab, look, hinted))
        assert set(hinted) <= set(look)
        assert sorted(hinted) in [codes(one) for one in tab.board.sets]
        assert shown_by(read(tab.claim(cards(" ".join(hinted))))) == ([], [])


@pytest.mark.parametrize("mode", ["memory", "ultra9", "ultra9puzzle", "ultrachain", "ghost"])
def test_hints_show_a_claim_card_by_card_where_the_method_is_no_help(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    tab.find()
    hinted = []
    for count in range(1, MODES[mode].pattern.size + 1):
        look, hinted = shown_by(press(tab, hinted=hinted))
        assert (look, len(hinted)) == ([], count)
    assert sorted(hinted) in [codes(one) for one in tab.board.sets]


def test_a_board_with_hinted_cards_and_no_narrowing_goes_on_with_their_set(signed_in):
    tab = Tab.started(signed_in)
    tab.post("hint")
    tab.game.hints.all().delete()
    claim = tab.board.sets[-1]
    Hint.objects.bulk_create(Hint(game=tab.game, turn=0, card=one, at_ms=0) for one in claim[:2])

    assert shown_by(press(tab, hinted=claim[:2])) == ([], codes(claim))


@pytest.mark.parametrize("mode", ["classic", "daily", "ultra"])
def test_a_hint_that_arrives_after_its_find_changes_nothing(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    tab.find()

    assert shown_by(read(tab.post("hint", look=0, hints=0, turn=0))) == ([], [])
    assert not tab.game.practice
