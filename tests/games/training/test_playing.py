"""A drill's moves and pages, over HTTP."""

import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import DECK, DRILLS, Feature, parse_code
from games.training.services.drills import Plan, deal_drill
from tests.engine.oracle import cards
from tests.games.training.drilling import begin_drill
from tests.games.views.markup import read
from tests.games.views.tab import Tab, codes
from tests.playing import chance

pytestmark = pytest.mark.usefixtures("clock")

SIX = "0000 0001 0002 0110 1020 2201"
THIRD = "0000 0001 0002 0012 0112 1112 1102 1002"
# The cards with the longest names.
TWELVE = "2210 2211 2212 2110 2111 2112 2200 2201 2202 2100 2101 2102"


class DrillTab(Tab):
    def __init__(self, client, game):
        self.client, self.url = client, game.get_absolute_url()


@pytest.fixture
def dealt(signed_in, player):
    """A drill of these boards, face down."""

    def deal(*boards):
        plan = Plan(player, chance, script=[tuple(map(parse_code, one.split())) for one in boards])
        plan.drill.retried = [None] * len(boards)
        return DrillTab(signed_in, deal_drill(plan, DRILLS["workout"]))

    return deal


@pytest.fixture
def started(dealt):
    def start(*boards):
        tab = dealt(*boards)
        read(tab.post("start"))
        return tab

    return start


def state(response):
    return read(response).by_id("state")


def test_the_page_counts_boards_names_the_feature_and_asks_nothing(signed_in, player):
    tab = DrillTab(signed_in, begin_drill(player, "feature", Feature.SHADING))
    tab.find()
    tab.find()

    page = tab.load()

    assert page.by_id("state").text == "3 of 20"
    assert page.all("h1")[0].text == "One set · shading"
    assert [(one.text, "data-confirm" in one.attrs) for one in page.all(having="data-move")] == [
        ("Show me", False),
        ("Pause", False),
        ("Give up", True),
        ("Restart", True),
    ]


def test_only_a_drill_loads_the_files_of_drills(signed_in, started):
    assert "drill." in signed_in.get(started(SIX).url).text
    assert "drill." not in signed_in.get(Tab(signed_in).url).text


def test_a_face_down_board_has_its_own_size_and_shows_no_card(dealt):
    page = dealt(THIRD).load()

    assert len(page.by_id("board").all("span")) == 6
    assert page.by_id("table").all("svg") == []


def test_a_find_brings_the_whole_next_board_and_says_what_to_do(started):
    tab = started(SIX, THIRD, SIX, TWELVE)

    third, one, many = (read(tab.find()) for _ in range(3))

    assert [card["data-given"] for card in third.all(having="data-given")] == THIRD.split()[:2]
    assert third.codes == THIRD.split()[2:]
    assert third.by_id("message").text.endswith("Which card makes a set with these two?")
    assert (one.codes, one.by_id("given")) == (SIX.split(), None)
    assert one.by_id("message").text.endswith("There is exactly one set here. Find it.")
    assert many.by_id("message").text.endswith("Find any set.")


@pytest.mark.parametrize("marks", [False, True])
def test_a_find_that_swaps_twelve_cards_takes_eight_queries_and_four_kilobytes(
    started, player, marks
):
    player.colour_marks = marks
    player.save()
    tab = started(TWELVE, TWELVE)
    fields = tab.claim_fields(tab.board.sets[0])

    with CaptureQueriesContext(connection) as captured:
        response = tab.post("claim", **fields)

    control = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")
    assert len([one for one in captured if not one["sql"].startswith(control)]) <= 8
    assert read(response).codes == TWELVE.split()
    assert len(response.content) <= 4 * 1024


def test_the_largest_board_and_another_ahead_reach_a_browser_in_four_kilobytes(started, signed_in):
    largest = codes(DECK[-21:])
    tab = started(SIX, " ".join(largest), " ".join(codes(DECK[:21])))
    fields = tab.claim_fields(tab.board.sets[0])

    sent = signed_in.post(f"{tab.url}claim/", fields, headers={"Accept-Encoding": "gzip"}).content

    assert len(sent) <= 4 * 1024
    assert gzip.decompress(sent).count(b"data-card=") == len(largest)
    assert gzip.decompress(sent).count(b"data-ahead=") == len(largest)


@pytest.mark.parametrize("picked", ["0002", "0000 0001 0002"])
def test_a_third_card_is_claimed_alone_or_with_the_given_cards(started, picked):
    assert state(started(THIRD, SIX).claim(cards(picked)))["data-outcome"] == "find"


def test_one_card_is_no_claim_where_none_are_given(started):
    assert "A claim is 3 cards, not 1" in read(started(SIX).claim(cards("0002")), 400).text


def test_a_set_that_leaves_out_a_given_card_is_refused(started):
    tab = started("0000 0001 0002 0012 0021 1112 1102 1002")
    assert "both of the given cards" in read(tab.claim(cards("0000 0012 0021")), 400).text


@pytest.mark.parametrize("picked", ["0000 0001 0002", "0000 0001 0110"])
def test_a_claim_for_an_earlier_board_neither_solves_nor_costs(started, picked):
    tab = started(SIX, SIX)
    tab.find()

    reply = read(tab.claim(cards(picked), turn=0))

    assert (reply.by_id("state")["data-outcome"], reply.codes) == ("stale", SIX.split())
    assert (tab.game.turn, tab.game.miss_count) == (1, 0)


def test_claims_sent_again_leave_the_next_board_alone(started):
    tab = started(SIX, SIX)
    miss, find = tab.claim_fields(cards("0000 0001 0110")), tab.claim_fields(tab.board.sets[0])

    outcomes = [state(tab.post("claim", **one))["data-outcome"] for one in (miss, find) * 2]

    assert outcomes == ["miss", "find", "stale", "find"]
    assert (tab.game.turn, tab.game.miss_count) == (1, 1)


def test_show_me_gives_the_whole_set_and_its_reasons_until_it_is_taken(started):
    tab = started(SIX, SIX)
    shown = read(tab.post("hint", hints=0, turn=0))
    tab.post("pause")

    for page in (shown, read(tab.post("resume")), tab.load()):
        assert page.by_id("state")["data-hints"].split() == codes(tab.board.sets[0])
        assert page.by_id("message").all("dl")[0].text == (
            "Number all have one Shape all ovals Shading all solid Colour all different"
        )
    assert state(tab.find())["data-hints"] == ""


def test_a_late_show_me_does_not_give_the_next_board_away(started):
    tab = started(SIX, SIX)
    tab.find()

    assert state(tab.post("hint", hints=0, turn=0))["data-hints"] == ""


def test_the_result_review_and_history_speak_of_a_drill(signed_in, started, clock):
    tab = started(THIRD, SIX)
    tab.find()
    clock.advance(seconds=7)
    tab.post("hint")
    tab.finish(clock)
    result = tab.load()
    third, shown = (read(signed_in.get(f"{tab.url}review/?turn={turn}")) for turn in (0, 1))
    history = read(signed_in.get("/games/"))

    assert ["Shown" in find.text for find in result.all("ol")[0].all("li")] == [False, True]
    assert "Given cards" in third.text
    assert "Board 2 of 2" in shown.text
    assert "Shown after 7.00 s" in shown.text
    assert "Drill" in history.all("tbody")[0].text
    for page in (result, third, shown, history):
        assert "practice" not in page.text.lower()
        assert "no other set" not in page.text
