from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine import DECK, MODES, MalformedClaim, NotACard, deal, get_mode
from games.errors import LimitReached
from games.models import Board, Game
from games.occasions import penalty_ms
from games.services import claims
from games.services.claims import Outcome, submit_claim
from games.services.lifecycle import new_game
from tests.engine import oracle
from tests.factories import UserFactory
from tests.games.services.support import stored_rows
from tests.playing import abandon, begin, board_of, claim, find, finish, miss, play, wrong_cards

pytestmark = pytest.mark.usefixtures("clock")


def test_a_find_stores_its_cards_its_time_and_the_next_board(player, clock):
    game = begin(player)
    cards = board_of(game).sets[0]
    clock.advance(ms=4321)
    verdict = claim(game, cards[::-1], "first")
    assert (verdict.outcome, verdict.before.turn, verdict.after.turn) == (Outcome.FIND, 0, 1)
    assert game.finds.values_list("claim_id", "turn", "cards", "find_ms").get() == (
        ("first", 0, cards, 4321)
    )
    assert board_of(game).cards == verdict.after.cards


def test_a_miss_is_stored_costs_three_seconds_and_leaves_the_board(player, clock):
    game = begin(player)
    clock.advance(ms=900)
    verdict = miss(game)
    assert verdict.outcome is Outcome.MISS
    assert game.misses.values_list("turn", "cards", "at_ms").get() == (0, verdict.cards, 900)
    assert (penalty_ms(game, game.miss_count), game.boards.count()) == (3000, 1)


def test_a_stale_claim_earns_nothing_and_costs_nothing(player):
    game = begin(player)
    taken = find(game).cards
    before = stored_rows()
    assert claim(game, taken).outcome is Outcome.STALE
    assert stored_rows() == before


@pytest.mark.parametrize(
    ("slots", "other", "refusal"),
    [
        ((0, 0, 1), (), MalformedClaim),
        ((0, 1), (), MalformedClaim),
        ((0, 1, 2, 3), (), MalformedClaim),
        ((0, 1), (81,), NotACard),
    ],
)
def test_a_malformed_claim_changes_nothing(player, slots, other, refusal):
    game = begin(player)
    board, before = board_of(game), stored_rows()
    with pytest.raises(refusal):
        claim(game, (*(board.cards[slot] for slot in slots), *other))
    assert stored_rows() == before


def test_only_a_live_game_takes_a_claim(player, clock):
    face_down = new_game(player, get_mode("junior"))
    for game in (face_down, abandon(begin(player)), play(player, clock, "sprint10")):
        before = stored_rows()
        assert find(game).outcome is Outcome.NOT_LIVE
        assert stored_rows() == before


def test_nobody_can_claim_in_another_players_game(player):
    game = begin(player)
    before = stored_rows()
    with pytest.raises(Board.DoesNotExist):
        submit_claim(UserFactory(), game.uuid, board_of(game).sets[0], "a", timezone.now())
    assert stored_rows() == before


def test_a_claim_sent_again_gets_its_first_verdict_and_changes_nothing(player, clock):
    game = begin(player)
    found = claim(game, board_of(game).sets[0], "found")
    missed = claim(game, wrong_cards(board_of(game)), "missed")
    find(game)
    before = stored_rows()
    clock.advance(seconds=5)
    for claim_id, first in (("found", found), ("missed", missed)):
        for cards in (first.cards, board_of(game).sets[0]):
            again = claim(game, cards, claim_id)
            assert (again.outcome, again.cards) == (first.outcome, first.cards)
    assert stored_rows() == before


def test_a_claim_id_belongs_to_one_game(player):
    for game in (begin(player), begin(player, "junior")):
        find(game)
        claim(game, board_of(game).sets[0], "same")
        assert game.turn == 2


def test_an_earlier_miss_adds_no_query_to_a_find(player):
    def queries_of_a_find():
        with CaptureQueriesContext(connection) as queries:
            find(game)
        return len(queries)

    game = begin(player)
    find(game)
    without_a_miss = queries_of_a_find()
    miss(game)
    assert queries_of_a_find() == without_a_miss


def test_a_claim_is_stamped_when_it_arrives_not_when_it_is_judged(player, clock):
    game = begin(player)
    clock.advance(ms=1500)
    arrived_at = timezone.now()
    clock.advance(ms=800)
    submit_claim(player, game.uuid, board_of(game).sets[0], "a", arrived_at)
    assert game.finds.get().at_ms == 1500


@pytest.mark.parametrize("first", [find, miss])
def test_a_stamp_is_never_earlier_than_the_one_before(player, clock, first):
    game = begin(player)
    clock.advance(ms=5000)
    first(game)
    overtaken = timezone.now() - timedelta(seconds=2)
    submit_claim(player, game.uuid, board_of(game).sets[0], "late", overtaken)
    assert game.finds.get(claim_id="late").at_ms == 5000


def test_a_server_clock_set_back_gives_no_negative_time(player, clock):
    game = begin(player)
    clock.advance(minutes=-5)
    find(game)
    assert game.finds.get().find_ms == 0


@pytest.mark.parametrize("mode", [key for key in MODES if key not in {"blitz", "memory"}])
def test_the_final_time_is_exactly_the_find_times_plus_the_penalties(player, clock, mode):
    random = Random(1)
    game = begin(player, mode)
    while game.is_running:
        clock.advance(microseconds=random.randrange(500_000, 9_000_000))
        (miss if game.turn == 2 and game.miss_count < 2 else find)(game)
    find_times = sum(game.finds.values_list("find_ms", flat=True))
    assert game.time_ms == game.score == find_times + 6000
    assert find_times == pytest.approx(
        (game.ended_at - game.started_at).total_seconds() * 1000, abs=2
    )


@pytest.mark.parametrize("mode", MODES)
def test_a_game_replays_from_its_rows_alone(player, clock, mode):
    game = Game.objects.get(pk=finish(begin(player, mode), clock, find_ms=9000).pk)
    taken = dict(game.finds.values_list("turn", "cards"))
    boards = list(game.boards.order_by("turn"))
    assert game.is_finished
    assert len(boards) == len(taken) + 1 == game.turn + 1

    table = deal(game.deck, game.mode, seed=game.seed)
    for board in boards:
        assert board.as_table() == table
        if board.turn in taken:
            assert taken[board.turn] in oracle.legal_claims(mode, board.cards, board.previous)
            table = table.claim(taken[board.turn])
    assert table.is_over or mode == "blitz"


def test_a_chain_set_without_a_previous_card_is_a_miss(player):
    game = begin(player, "chain", top=DECK)
    assert claim(game, (0, 1, 2)).outcome is Outcome.FIND
    assert claim(game, (3, 4, 5)).outcome is Outcome.MISS
    assert claim(game, (0, 3, 6)).outcome is Outcome.FIND


def test_misses_past_the_limit_are_refused_but_the_game_goes_on(player, monkeypatch):
    monkeypatch.setattr(claims, "MISSES_PER_GAME", 3)
    game = begin(player)
    for _ in range(3):
        miss(game)
    before = stored_rows()
    with pytest.raises(LimitReached, match="3 misses"):
        miss(game)
    assert stored_rows() == before
    assert find(game).outcome is Outcome.FIND
