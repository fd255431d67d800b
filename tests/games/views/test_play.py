import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.palettes import STANDARD
from games.engine import DECK, MODES, cards_ahead
from games.models import Game
from games.presenters.wording import card_name
from tests.engine.oracle import RICHEST_12, SETLESS_20
from tests.games.views.markup import read
from tests.games.views.tab import Tab, codes

pytestmark = pytest.mark.usefixtures("clock")
every_mode = pytest.mark.parametrize("mode", MODES)
# test_modes.py holds these to the budget of a reply as it is sent.
MANY_CARDS_A_FIND = {"puzzle", "shuffle", "ultra9puzzle", "ultrachain", "ghost"}


def swap_into(slots, reply):
    """Bring `slots`, a dict of id to code, up to date from a reply's changed slots."""
    for button in reply.all(having="data-card"):
        assert slots.get(button["id"]) != button["data-card"], "an unchanged slot was sent"
        slots[button["id"]] = button["data-card"]
    stated = reply.by_id("state")["data-board"].split()
    for slot in range(len(stated), len(slots)):
        slots.pop(f"slot-{slot}", None)
    assert [slots[f"slot-{slot}"] for slot in range(len(stated))] == stated


def slots_of(page):
    return {button["id"]: button["data-card"] for button in page.by_id("board").all("button")}


def slots_for(board):
    rows = {"slot": codes(board.cards), "link": codes(board.previous)}
    return {f"{row}-{n}": code for row in rows for n, code in enumerate(rows[row])}


def cards_in(response):
    """Every card that the response gives away, by its code or by its name."""
    # A game's random id, or a clock reading, can happen to look like a code.
    text = re.sub(r'[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|data-clock="\d+"', "", response.text)
    quoted = set(re.findall(r"\b[012]{4}\b", text))
    return {
        card
        for card, code in zip(DECK, codes(DECK), strict=True)
        if code in quoted or card_name(card, STANDARD) in response.text
    }


@every_mode
def test_cards_stay_face_down_until_the_start(signed_in, clock, mode):
    tab = Tab(signed_in, mode)
    clock.advance(seconds=30)
    assert cards_in(signed_in.get(tab.url)) == set()
    assert tab.game.started_at is None

    reply = read(tab.post("start"))
    assert reply.by_id("board").codes == codes(tab.board.cards)
    assert int(reply.by_id("state")["data-clock"]) == (MODES[mode].time_limit_ms or 0)


@every_mode
def test_a_reload_and_a_second_start_resume_with_the_clock_right(signed_in, clock, mode):
    tab = Tab.started(signed_in, mode)
    clock.advance(ms=1500)
    tab.find()
    tab.miss()
    clock.advance(ms=2500)
    limit, spent = MODES[mode].time_limit_ms, 4000 if mode == "memory" else 7000
    for page in (tab.load(), read(tab.post("start"))):
        assert page.by_id("board").codes == codes(tab.board.cards)
        assert page.by_id("state")["data-turn"] == "1"
        assert int(page.by_id("state")["data-clock"]) == (limit - spent if limit else spent)


@pytest.mark.sample("classic", "daily", "memory", "ultrachain")
@every_mode
def test_a_whole_game_is_kept_in_step_by_changed_slots_alone(signed_in, clock, mode):
    tab = Tab.started(signed_in, mode)
    slots = slots_of(tab.load())
    tab.miss()
    while True:
        clock.advance(seconds=10)
        reply = read(tab.find())
        board = tab.board
        if not board.game.is_running:
            break
        assert reply.by_id("result") is None
        assert (reply.by_id("table") is None) == board.is_same_board(board.turn - 1)
        swap_into(slots, reply)
        assert slots == slots_for(board)

    finds, misses = board.game.finds.count(), 0 if mode == "memory" else 1
    time_ms = finds * 10_000 + (0 if MODES[mode].time_limit_ms else misses * 3000)
    for page in (reply, tab.load()):
        result = page.by_id("result")
        shown = [int(result[f"data-{name}"]) for name in ("ms", "finds", "misses")]
        assert shown == [time_ms, finds, misses]
        assert "Play again" in result.text
        assert page.codes == []


@pytest.mark.sample("classic", "daily", "memory", "ultrachain")
@every_mode
def test_no_reply_names_the_seed_or_a_card_beyond_those_ahead(signed_in, mode):
    tab = Tab(signed_in, mode)
    for move in (lambda: tab.post("start"), tab.find, tab.find, lambda: signed_in.get(tab.url)):
        response, board = move(), tab.board
        ahead = cards_ahead(board.as_table()).cards
        assert cards_in(response) <= {*board.cards, *board.previous, *ahead}
        assert str(board.game.seed) not in response.text
        assert read(response).by_id("state")["data-hints"] == ""
    assert cards_in(response) >= set(board.cards)


def test_the_markup_does_not_tell_the_cards_of_a_set_from_the_others(signed_in):
    buttons = Tab.started(signed_in).load().by_id("board").all("button")
    own = {"id", "data-card", "aria-label", "aria-keyshortcuts"}
    rest = {frozenset(pair for pair in b.attrs.items() if pair[0] not in own) for b in buttons}
    assert len(rest) == 1


def test_cards_have_names_keys_and_a_pressed_state(signed_in):
    buttons = Tab.started(signed_in, top=RICHEST_12).load().by_id("board").all("button")
    assert "".join(button["aria-keyshortcuts"] for button in buttons) == "qazwsxedcrfv"
    assert buttons[0]["aria-label"] == "one solid red oval"
    assert {button["aria-pressed"] for button in buttons} == {"false"}


def test_a_guest_is_told_the_rule_even_if_the_first_board_had_to_grow(db, client):
    page = Tab.started(client, top=SETLESS_20[:12]).load()
    assert len(slots_of(page)) > 12
    assert "all the same or all different" in page.by_id("message").text


def test_a_board_that_grows_gets_new_slots_and_says_why(signed_in):
    taken = tuple(int(code, 3) for code in ("0000", "1000", "2000"))
    tab = Tab.started(signed_in, top=taken + SETLESS_20[:12])
    slots = slots_of(tab.load())
    reply = read(tab.claim(taken))
    swap_into(slots, reply)
    assert len(slots) > 12
    assert list(slots.values()) == codes(tab.board.cards)
    assert f"There was no set, so {len(slots) - 12} more cards were dealt" in reply.text


def test_a_board_that_shrinks_loses_its_last_slots(signed_in):
    tab = Tab.started(signed_in, top=SETLESS_20)
    slots = slots_of(tab.load())
    assert len(slots) == 21
    while len(tab.board.cards) == 21:
        swap_into(slots, read(tab.find()))
    assert slots == slots_for(tab.board)
    assert len(slots) == 18


@pytest.mark.parametrize("turn", [None, 0, 99])
def test_a_claim_without_the_current_turn_gets_the_whole_board(signed_in, turn):
    tab = Tab.started(signed_in)
    tab.find()
    reply = read(tab.find(turn=turn))
    assert tab.game.turn == 2
    assert reply.by_id("board").codes == codes(tab.board.cards)


@pytest.mark.parametrize(
    "change",
    [{"colours": "colour-blind"}, {"colour_1": "#8b4513"}, {"colour_marks": 1}, {"card_keys": 0}],
    ids=str,
)
def test_a_move_after_a_change_of_settings_gets_the_whole_board(signed_in, player, change):
    tab = Tab.started(signed_in)
    stamp = tab.load().by_id("play")["data-stamp"]
    assert read(tab.find(stamp=stamp)).by_id("table") is None
    User.objects.filter(pk=player.pk).update(**change)
    for move in (tab.find, tab.miss, partial(tab.post, "hint"), partial(tab.post, "start")):
        reply = read(move(stamp=stamp, turn=tab.game.turn))
        assert reply.by_id("board").codes == codes(tab.board.cards)


def test_a_claim_sent_twice_counts_once_and_the_retry_gets_the_board(signed_in):
    tab = Tab.started(signed_in)
    fields = tab.claim_fields(tab.board.sets[0])
    tab.post("claim", **fields)
    retry = read(tab.post("claim", **fields))
    assert tab.game.finds.count() == 1
    assert retry.by_id("state")["data-outcome"] == "find"
    assert retry.by_id("board").codes == codes(tab.board.cards)


def test_a_find_announces_the_new_cards_and_counts_those_left(signed_in):
    tab = Tab.started(signed_in, top=RICHEST_12)
    reply = read(tab.find())
    for card in set(tab.board.cards) - set(RICHEST_12):
        assert card_name(card, STANDARD) in reply.by_id("message").text
    assert reply.by_id("state").text == "1 found 78 cards left"


def test_a_new_game_abandons_the_running_one_of_its_mode_only(signed_in):
    first, other = Tab.started(signed_in), Tab.started(signed_in, "junior")
    Tab(signed_in)
    assert first.game.status == Game.Status.ABANDONED
    assert first.load().by_id("result") is None
    assert other.game.is_running


def test_the_game_page_is_never_cached(signed_in):
    assert "no-store" in signed_in.get(Tab.started(signed_in).url)["Cache-Control"]


def test_every_mode_is_offered_with_its_rule_best_and_running_game(signed_in, clock):
    Tab.started(signed_in, "sprint10").finish(clock)
    running = Tab.started(signed_in, "chain")
    home = read(signed_in.get("/modes/"))
    for key, mode in MODES.items():
        assert mode.rule in home.by_id(f"mode-{key}").text
    assert "Your best: 1:40.00" in home.by_id("mode-sprint10").text
    assert running.url in [link["href"] for link in home.by_id("mode-chain").all("a")]


def test_home_points_a_newcomer_to_junior_until_they_have_a_best(signed_in, clock):
    assert "Start with Junior" in read(signed_in.get("/")).text
    Tab.started(signed_in, "junior").finish(clock)
    assert "Start " not in read(signed_in.get("/")).text


def test_the_one_attempt_at_a_daily_is_said_before_it_is_spent(signed_in):
    tile = read(signed_in.get("/modes/")).by_id("mode-daily")
    assert (tile.all("form"), [link["href"] for link in tile.all("a")]) == ([], ["/daily/"])
    assert "ranked attempt" in read(signed_in.get("/daily/")).text
    warning = Tab.started(signed_in, "daily").load().by_id("confirm-practice")
    assert "no other ranked attempt" in warning.text


def assert_a_find_is_cheap(tab):
    fields = tab.claim_fields(tab.board.sets[0])
    with CaptureQueriesContext(connection) as captured:
        response = tab.post("claim", **fields)
    control = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")
    queries = [query["sql"] for query in captured if not query["sql"].startswith(control)]
    assert read(response).by_id("state")["data-outcome"] == "find"
    assert len(queries) <= 8
    if tab.game.mode not in MANY_CARDS_A_FIND:
        assert len(response.content) <= 3 * 1024


@every_mode
def test_a_find_costs_at_most_eight_queries_and_three_kilobytes(signed_in, mode):
    tab = Tab.started(signed_in, mode)
    tab.miss()
    for _ in range(5):
        assert_a_find_is_cheap(tab)


@pytest.mark.django_db
def test_a_guests_find_after_a_hint_costs_no_more(client):
    tab = Tab.started(client)
    tab.find()
    tab.post("hint")
    assert_a_find_is_cheap(tab)
