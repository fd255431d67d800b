import pytest
from django.test import Client

from games.engine import DECK, parse_code
from games.models import Board
from tests.engine import oracle
from tests.games.selectors.histories import one_find_in
from tests.games.training.drilling import begin_drill
from tests.games.views.markup import read
from tests.playing import abandon, begin, board_of, find, finish, play


def guide_of(client, game, turn=0):
    return read(client.get(f"/games/{game.uuid}/review/?turn={turn}")).by_id("guide")


def looks(guide):
    steps = guide.all(having="data-look")
    return [tuple(sorted(map(parse_code, step["data-look"].split()))) for step in steps]


@pytest.mark.parametrize("mode", ["classic", "junior", "sprint10"])
def test_every_board_with_a_set_has_a_guide_that_ends_on_one(signed_in, player, clock, mode):
    game = play(player, clock, mode)

    for board in game.boards.filter(turn__lt=game.turn):
        steps = looks(guide_of(signed_in, game, board.turn))
        assert steps[-1] in board.sets
        assert all(set(look) <= set(board.cards) for look in steps)


def test_after_a_find_it_starts_with_the_new_cards_even_if_given_up(signed_in, player):
    game = begin(player)
    before = board_of(game).cards
    find(game)
    new = set(board_of(game).cards) - set(before)
    abandon(game)

    assert set(looks(guide_of(signed_in, game, 1))[0]) == new
    assert "what is new" in guide_of(signed_in, game, 1).text
    assert "what is new" not in guide_of(signed_in, game, 0).text


@pytest.mark.parametrize(
    ("codes", "closing"),
    [
        ("0000 1111 2222", "needed 1 check."),
        # The three red cards are the biggest group, and a set.
        ("0000 1110 2220 0121 1202", "needed 1 check."),
        # The three red cards are no set. Then the only pair across has its third among them.
        ("0000 1110 2200 1221 2112", "needed 2 checks."),
    ],
)
def test_it_counts_the_methods_checks(signed_in, player, codes, closing):
    game = abandon(begin(player))
    Board.objects.update(cards=tuple(map(parse_code, codes.split())))

    assert closing in guide_of(signed_in, game).text


def test_a_board_without_a_set_has_no_guide(signed_in, player):
    game = abandon(begin(player))
    Board.objects.update(cards=(*DECK[:2], *DECK[3:5]), sets=())

    assert guide_of(signed_in, game) is None


def test_where_found_cards_stay_it_sweeps_the_board_for_every_set(signed_in, player, clock):
    game = play(player, clock, "daily")

    guide = guide_of(signed_in, game, 4)

    sets = set(oracle.sets(board_of(game).cards))
    assert sets <= set(looks(guide))
    assert looks(guide)[-1] in sets
    assert "found all 6 sets" in guide.text


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_secret_cards_have_no_guide(player, clock, headers):
    game, visitor = play(player, clock, "daily"), Client(headers=headers)
    assert guide_of(visitor, game) is None

    clock.advance(days=1)
    assert guide_of(visitor, game)


@pytest.mark.parametrize("mode", ["chain", "ultra"])
def test_a_mode_with_other_claims_has_no_guide(signed_in, player, clock, mode):
    game = abandon(one_find_in(player, clock, mode))
    assert [guide_of(signed_in, game, turn) for turn in (0, 1)] == [None, None]


def test_a_drills_boards_have_a_guide_and_no_new_cards(signed_in, player, clock):
    game = finish(begin_drill(player), clock)

    for board in game.boards.filter(turn__lt=game.turn):
        guide = guide_of(signed_in, game, board.turn)
        assert (looks(guide)[-1],) == board.sets
        assert "what is new" not in guide.text


def test_a_board_with_given_cards_has_no_guide(signed_in, player):
    assert guide_of(signed_in, abandon(begin_drill(player, "third"))) is None
