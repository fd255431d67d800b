"""A new occasion needs no change to the core, as docs/developers/occasions.md shows."""

import pytest
from django.core.management import call_command
from django.db.models import Q

from games import days, occasions
from games.engine import DECK, get_mode
from games.models import Game, Period
from games.occasions import Deal, Occasion
from games.selectors.leaderboards import Leaderboard
from games.services import transitions, verification
from games.services.lifecycle import new_game, start_game
from tests import playing
from tests.factories import UserFactory
from tests.games.views.markup import read

pytestmark = pytest.mark.usefixtures("db", "clock")

SPRINT = get_mode("sprint10")


class WarmUp(Occasion):
    key = "warm-up"
    name = practice_tag = "Warm-up"
    periods = ()

    def deal(self, game):
        return Deal(DECK, seed=0)


@pytest.fixture(autouse=True)
def registered():
    occasions.register(WarmUp())
    yield
    del occasions.OCCASIONS[WarmUp.key]


def warm_up(player):
    return start_game(player, new_game(player, SPRINT, occasion=WarmUp()).uuid).game


def test_an_occasion_gives_the_deal_and_says_what_counts(signed_in, player, clock):
    game = warm_up(player)
    assert playing.board_of(game).cards == DECK[:12]
    playing.finish(game, clock)
    assert (game.is_finished, game.is_ranked, player.bests.count()) == (True, False, 0)
    assert read(signed_in.get(game.get_absolute_url())).by_id("result")
    assert "Warm-up" in read(signed_in.get("/games/")).all("tbody")[0].text
    call_command("verify_games")


def test_games_of_one_mode_run_side_by_side_on_different_occasions(player):
    games = {playing.begin(player, SPRINT.key), warm_up(player)}
    assert set(Game.objects.running()) == games


def test_a_deal_that_is_handed_in_is_the_one_played(player):
    deck = DECK[::-1]
    game = new_game(player, get_mode("classic"), deal=Deal(deck, seed=5))
    assert (playing.board_of(game).cards, game.seed) == (deck[:12], 5)


def test_fresh_deals_differ(player):
    assert new_game(player, SPRINT).deck != new_game(player, SPRINT).deck


def test_a_leaderboard_ranks_its_audience_and_no_one_else(clock):
    fastest, private, slowest = UserFactory(), UserFactory(is_private=True), UserFactory()
    for index, one in enumerate((fastest, private, slowest), 1):
        playing.play(one, clock, SPRINT.key, find_ms=1000 * index)
    friends = Leaderboard.of(SPRINT, Period.ALL, days.today(), Q(player__in=[private, slowest]))
    standings, _ = friends.page(1)
    assert [(rank, best.player) for rank, best, _ in standings] == [(1, private), (2, slowest)]
    assert friends.standing_of(slowest.pk).rank == 2
    assert friends.standing_of(fastest.pk) is None


def test_any_page_ends_the_games_that_are_overdue(client, player, clock):
    game = playing.begin(player, "blitz")
    playing.find(game)
    clock.advance(minutes=4)
    client.get("/learn/")
    game.refresh_from_db()
    assert game.is_finished


def test_games_still_replay_after_the_rules_version_is_raised(player, clock, monkeypatch):
    game = playing.play(player, clock, SPRINT.key)
    monkeypatch.setattr(verification, "RULES_VERSION", game.rules_version + 1)
    assert dict(verification.check_games()) == {game.uuid: []}


def test_a_claim_saves_a_field_that_claims_have_never_changed_before(player, monkeypatch):
    count_find = transitions.count_find

    def count_find_and_more(game, *arguments):
        game.paused_ms += 1
        return count_find(game, *arguments)

    monkeypatch.setattr(transitions, "count_find", count_find_and_more)
    game = playing.begin(player)
    playing.find(game)
    assert game.paused_ms == 1
