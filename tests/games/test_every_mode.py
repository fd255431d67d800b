"""What surrounds a game holds for every mode, whatever its rule."""

import pytest
from django.conf import settings

from games.engine import code_of, third_card
from games.models import Game
from games.occasions import free_modes
from games.presenters.faces import Look, names_of
from games.services.verification import check_games
from games.training.selectors.evidence import COACHED_MODES
from games.training.selectors.queue import RETRIED_MODES
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, browser_of, challenge_by
from tests.games.views.markup import read
from tests.playing import play


def review(client, game, turn):
    return read(client.get(f"/games/{game.uuid}/review/?turn={turn}"))


@pytest.mark.sample("classic", "puzzle", "memory", "ultrachain")
@pytest.mark.parametrize("mode", [mode.key for mode in free_modes() if not mode.time_limit_ms])
def test_a_game_is_reviewed_ranked_exported_raced_and_verified(signed_in, player, clock, mode):
    challenge, friend = (
        challenge_by(player, clock, mode),
        UserFactory(is_superuser=True, is_staff=True),
    )
    game, raced = player.games.get(), attempt(friend, challenge, clock)
    theirs = browser_of(friend)

    assert "Taken after 5.00" in review(signed_in, game, game.turn - 1).by_id("step").text
    assert f"/games/{game.uuid}/" in signed_in.get(f"/stats/?mode={mode}").text
    assert f"/games/{game.uuid}/" in theirs.get(f"/leaderboards/?mode={mode}").text
    export = signed_in.get("/stats/finds.csv").getvalue().decode()
    assert " ".join(map(code_of, game.finds.get(turn=0).cards)) in export
    rows = read(theirs.get(raced.get_absolute_url())).by_id("side-by-side").all("tr")
    assert len(rows) == 2 + max(game.turn, raced.turn)
    assert f"Board {game.turn}:" in theirs.get(f"/admin/games/game/{game.pk}/change/").text
    assert not any(faults for _, faults in check_games())


def test_a_game_of_the_first_rules_still_verifies(player, clock):
    game = play(player, clock, "chain")
    Game.objects.update(rules_version=1)
    assert list(check_games()) == [(game.uuid, [])]


def test_a_puzzle_is_reviewed_board_by_board(signed_in, player, clock):
    game = play(player, clock, "puzzle")
    boards = list(game.boards.order_by("turn"))
    deals = list(dict.fromkeys(board.cards for board in boards if board.cards))
    first = next(board for board in boards if len(board.sets) > 1)
    sets, page = len(first.sets), review(signed_in, game, first.turn + 1)

    heading = f"Board {deals.index(first.cards) + 1} of {len(deals)} Find 2 of {sets}"
    assert heading in page.by_id("boards").text
    assert len(page.by_id("found-before").all("li")) == 1
    assert f"found all {sets} sets" in page.by_id("guide").text


def test_a_ghost_is_reviewed_as_three_pairs_and_their_third_cards(signed_in, player, clock):
    game = play(player, clock, "ghost")
    pairs = game.rules.pattern.grouped(game.finds.get(turn=0).cards)
    step = review(signed_in, game, 0).by_id("step")
    look = Look.of(player)
    names = [row["aria-label"] for row in step.all("span", "aria-label")]
    for pair in pairs:
        assert names[names.index(names_of(pair, look)) + 2] == names_of((third_card(*pair),), look)


def test_the_guide_makes_no_use_of_what_the_player_could_not_see(signed_in, player, clock):
    assert not review(signed_in, play(player, clock, "memory"), 1).by_id("guide")
    shuffle = review(signed_in, play(player, clock, "shuffle"), 1)
    assert "what is new" not in shuffle.by_id("guide").text


def test_training_reads_only_searches_of_open_boards():
    assert COACHED_MODES == ["classic", "sprint10", "sprint30", "blitz"]
    assert set(RETRIED_MODES) == {*COACHED_MODES, "junior", "shuffle"}


@pytest.mark.parametrize(
    ("mode", "share", "is_held"),
    [("puzzle", 0.6, False), ("puzzle", 0.4, True), ("memory", 1.5, True), ("ghost", 1.5, True)],
)
def test_the_fair_play_threshold_follows_the_mode(player, clock, mode, share, is_held):
    find_ms = round(settings.TERCET_MIN_FIND_MS * share)
    assert play(player, clock, mode, find_ms).held is is_held


@pytest.mark.parametrize("mode", ["chain", "ultrachain"])
def test_a_chains_review_says_of_its_last_cards_only_that_none_joins_on(
    signed_in, player, clock, mode
):
    game = play(player, clock, mode)
    text = review(signed_in, game, game.turn).by_id("step").text
    assert "No two of these cards make" in text
    assert "is left among" not in text
