from datetime import timedelta

import pytest
from django.utils import timezone

from games import days
from games.daily.models import DailyDeal
from games.engine import RULES_VERSION, get_mode
from games.errors import LimitReached
from games.models import Board, Game
from games.services.claims import Outcome
from games.services.lifecycle import GAMES_PER_MINUTE, give_up, new_game, start_game
from tests.factories import UserFactory
from tests.games.services.support import settled, stored_rows
from tests.playing import abandon, begin, find, miss, play

pytestmark = pytest.mark.usefixtures("clock")

CLASSIC = get_mode("classic")


def test_each_game_has_its_own_deck_and_seed_and_records_its_rules(player):
    first, second = begin(player), begin(player)
    assert sorted(first.deck) == sorted(second.deck) == list(range(81))
    assert first.deck != second.deck
    assert first.seed != second.seed
    assert first.rules_version == RULES_VERSION


def test_the_clock_starts_when_the_cards_are_first_revealed_and_only_then(player, clock):
    game = new_game(player, CLASSIC)
    for wait_ms in (60_000, 1200):
        clock.advance(ms=wait_ms)
        start_game(player, game.uuid)
    find(game)
    assert game.finds.get().find_ms == 1200


def test_an_abandoned_game_cannot_be_started(player):
    game = abandon(new_game(player, CLASSIC))
    assert start_game(player, game.uuid).game.started_at is None


def test_nobody_can_start_or_give_up_another_players_game(player):
    game, stranger = new_game(player, CLASSIC), UserFactory()
    before = stored_rows()
    with pytest.raises(Board.DoesNotExist):
        start_game(stranger, game.uuid)
    with pytest.raises(Board.DoesNotExist):
        give_up(stranger, game.uuid, timezone.now())
    assert stored_rows() == before


def test_a_new_game_abandons_only_the_players_running_game_of_that_mode(player):
    old, other_mode, other_player = begin(player), begin(player, "chain"), begin(UserFactory())
    new = begin(player)
    assert set(Game.objects.running()) == {new, other_mode, other_player}
    assert settled(old).status == Game.Status.ABANDONED


def test_a_date_means_nothing_outside_daily(player):
    begin(player)
    dated = begin(player, "classic", days.today() - days.DAY)
    assert list(Game.objects.running()) == [dated]
    assert (dated.daily_date, dated.practice) == (None, False)


@pytest.mark.parametrize(("move", "counts"), [(None, False), (find, True), (miss, True)])
def test_an_abandoned_game_counts_as_not_finished_once_it_has_a_claim(player, move, counts):
    game = begin(player)
    if move:
        move(game)
    abandon(game)
    assert Game.objects.played().exists() is Game.objects.attempts().exists() is counts
    assert not Game.objects.ranked().exists()


def test_giving_up_a_finished_game_changes_nothing(player, clock):
    game = play(player, clock, "sprint10")
    before = stored_rows()
    abandon(game)
    assert stored_rows() == before


@pytest.mark.parametrize("move", [find, miss])
def test_a_game_is_abandoned_24_hours_after_its_last_move(player, clock, move):
    game = begin(player)
    clock.advance(hours=23)
    move(game)
    due = timezone.now() + timedelta(hours=24)
    clock.advance(hours=24, ms=-1)
    assert settled(game).is_running
    clock.advance(ms=1)
    assert (settled(game).status, game.ended_at) == (Game.Status.ABANDONED, due)


def test_a_claim_after_24_idle_hours_does_not_revive_the_game(player, clock):
    game = begin(player)
    clock.advance(hours=30)
    assert find(game).outcome is Outcome.NOT_LIVE
    assert game.ended_at == game.started_at + timedelta(hours=24)


def test_games_past_the_limit_are_refused_until_a_minute_has_passed(player, clock):
    for _ in range(GAMES_PER_MINUTE):
        new_game(player, CLASSIC)
    before = stored_rows()
    clock.advance(ms=59_999)
    for mode in (CLASSIC, get_mode("daily")):
        with pytest.raises(LimitReached, match="a minute"):
            new_game(player, mode)
    assert stored_rows() == before
    assert not DailyDeal.objects.exists()
    assert new_game(UserFactory(), CLASSIC).is_running
    clock.advance(ms=1)
    assert new_game(player, CLASSIC).is_running


def test_the_limit_on_games_can_be_turned_off(player, settings):
    settings.TERCET_RATE_LIMITS = False
    for _ in range(GAMES_PER_MINUTE + 1):
        new_game(player, CLASSIC)
    assert player.games.count() == GAMES_PER_MINUTE + 1
