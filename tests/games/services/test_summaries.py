import pytest

from accounts.services import delete_player
from games.engine import MODES
from games.engine.cards import kind_of
from games.models import Game, Summary
from games.models.summary import pack
from games.selectors.summaries import finds_in, unpack
from games.services.lifecycle import settle_overdue
from tests.games.selectors.histories import one_find_in
from tests.games.selectors.test_stats import lose_to_a_guests_game, restart
from tests.games.services.test_verification import mismatches, verify
from tests.playing import abandon, begin, find, finish, play


@pytest.mark.parametrize("mode", MODES)
def test_a_summary_holds_each_finds_time_and_every_set_on_its_board(player, clock, mode):
    game = finish(begin(player, mode), clock, 20_000)
    boards, finds = list(game.boards.order_by("turn")), finds_in([game.pk])

    assert len(finds) == game.turn > 0
    for row in game.finds.all():
        board, before = boards[row.turn], boards[max(0, row.turn - 1)]
        described = {
            cards: (
                kind_of(cards),
                sum(card in board.cards and card not in before.cards for card in cards),
                [slot for slot, card in enumerate(board.cards) if card in cards],
            )
            for cards in board.sets
        }
        offers = [
            (kind, new_cards, [slot for slot in range(32) if slots >> slot & 1])
            for kind, new_cards, slots in finds.offers[finds.find_of_offer == row.turn].tolist()
        ]
        assert (finds.ms[row.turn], finds.kind[row.turn]) == (row.find_ms, kind_of(row.cards))
        assert finds.cards[row.turn] == len(board.cards)
        assert offers[0] == described[row.cards]
        assert sorted(offers) == sorted(described.values())


def test_a_claim_may_have_any_number_of_cards():
    claim = (0, 1, 2, 18, 19, 20)
    finds = unpack({1: pack([(0, tuple(range(21)), (claim,))], [(0, claim, 1000)])})
    assert finds.offers["slots"].tolist() == [0b111_000000000000000_111]


@pytest.mark.parametrize("leave", [abandon, restart, lose_to_a_guests_game])
def test_a_game_that_is_left_is_summarised(player, clock, leave):
    game = one_find_in(player, clock)
    assert not Summary.objects.exists()
    leave(game)
    assert finds_in([game.pk]).ms.tolist() == [1000]


@pytest.mark.parametrize("mode", ["classic", "blitz"])
def test_a_game_that_ends_by_itself_is_summarised(player, clock, mode):
    game = one_find_in(player, clock, mode)
    clock.advance(days=2)
    settle_overdue()
    assert finds_in([game.pk]).ms.tolist() == [1000]


def test_a_find_that_overtakes_the_end_of_a_blitz_joins_its_summary(player, clock):
    game = one_find_in(player, clock, "blitz")
    clock.advance(minutes=3)
    settle_overdue()
    clock.advance(seconds=-2)
    find(game)
    assert finds_in([game.pk]).ms.tolist() == [1000, 178_000]


@pytest.mark.parametrize(
    ("fault", "damage"),
    [
        ("its summary is missing", lambda: Summary.objects.all().delete()),
        ("its summary is wrong", lambda: Summary.objects.update(offers=b"")),
        ("its fastest find is not", lambda: Game.objects.update(fastest_find_ms=1)),
    ],
)
def test_damage_is_reported_and_a_rebuild_mends_it(player, clock, fault, damage):
    play(player, clock, "sprint10")
    damage()
    (line,) = mismatches()
    assert fault in line
    assert "no mismatch" in verify("--rebuild")


def test_a_summary_goes_with_its_player(player, clock):
    play(player, clock, "sprint10")
    assert Summary.objects.exists()
    delete_player(player.pk)
    assert not Summary.objects.exists()
