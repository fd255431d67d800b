from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.daily.models import DailyDeal
from games.engine import differing_features
from games.models import Best, Game
from games.occasions import Deal, occasion_of
from games.services.guests import adopt_guest
from games.services.lifecycle import new_game, start_game
from games.services.verification import check_games
from tests.factories import UserFactory
from tests.games.services.support import at_once
from tests.games.views.markup import read
from tests.games.views.tab import Tab, codes
from tests.playing import abandon, begin, board_of, deal_game, find, finish, play

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def guest(db):
    return UserFactory(guest=True)


def test_a_guest_has_a_streak_and_a_share_but_no_rank(client, clock):
    tab = Tab.started(client, "daily")
    assert not tab.load().all(having="data-practice")
    result = read(tab.finish(clock))
    assert "Streak: 1 day" in result.by_id("share").text
    assert "practice" not in result.by_id("share").text
    assert "ranked from your next Daily" in result.text
    assert not read(Client().get("/leaderboards/?mode=daily")).all("table")


def test_a_guests_streak_joins_the_account_and_their_times_do_not(guest, player, signed_in, clock):
    play(guest, clock, "daily")
    clock.advance(days=1)
    play(guest, clock, "daily", find_ms=10)
    adopt_guest(guest, player)

    assert not Best.objects.exists()
    assert not player.games.awaiting_review().exists()
    assert not player.games.attempts().exists()
    shared = read(signed_in.get("/daily/")).by_id("share").text
    assert "Streak: 2 days" in shared
    assert "practice" not in shared
    assert "Day streak 2" in read(signed_in.get("/stats/?mode=daily")).text
    call_command("verify_games")


def test_an_attempt_still_running_at_sign_up_is_never_ranked(guest, player, clock):
    begin(guest, "daily")
    adopt_guest(guest, player)
    assert not finish(player.games.get(), clock).is_ranked


def test_a_guests_attempt_spends_the_accounts_even_if_that_lies_face_down(guest, player):
    face_down = deal_game(player, "daily")
    abandon(begin(guest, "daily"))
    adopt_guest(guest, player)
    assert start_game(player, face_down.uuid).game.practice


def test_cards_that_a_guest_never_saw_spend_nothing(guest, player):
    face_down = deal_game(guest, "daily")
    adopt_guest(guest, player)
    assert not start_game(player, face_down.uuid).game.practice


def test_an_accounts_ranked_result_outlives_a_faster_guests(guest, player, clock):
    play(guest, clock, "daily", find_ms=2000)
    ranked = play(player, clock, "daily", find_ms=9000)
    adopt_guest(guest, player)
    assert list(player.games.ranked()) == [ranked]
    assert player.bests.get(period="day").game == ranked


def test_a_guests_sets_are_hidden_while_the_accounts_ranked_attempt_runs(guest, player, clock):
    running, seen = begin(player, "daily"), begin(guest, "daily")
    abandon(seen)
    adopt_guest(guest, player)
    seen.refresh_from_db()
    assert occasion_of(seen).secret(seen, player)
    assert finish(running, clock).is_ranked
    assert not occasion_of(seen).secret(seen, player)


@pytest.mark.parametrize("guest_is_ahead", [False, True])
def test_of_two_running_attempts_one_goes_on_and_the_guests_is_never_ranked(
    guest, player, clock, guest_is_ahead
):
    accounts, guests = begin(player, "daily"), begin(guest, "daily")
    find(guests if guest_is_ahead else accounts)
    adopt_guest(guest, player)
    game = finish(player.games.running().get(), clock)
    assert game.is_ranked == (game == accounts)


@pytest.mark.django_db(transaction=True)
def test_signing_in_while_the_account_starts_leaves_one_running_attempt(guest, player):
    guests, accounts = begin(guest, "daily"), deal_game(player, "daily")
    at_once([partial(adopt_guest, guest, player), partial(start_game, player, accounts.uuid)])
    assert player.games.running().count() == 1
    assert player.games.get(pk=guests.pk).practice


def test_signing_in_from_a_guests_daily_leaves_the_ranked_attempt_running(guest, player):
    ranked = begin(player, "daily")
    find(begin(guest, "daily"))

    adopt_guest(guest, player)

    assert list(player.games.running()) == [ranked]


def cards_of(game):
    return set(board_of(game).cards)


def kinds_of(game):
    return sorted(sorted(differing_features(cards)) for cards in board_of(game).sets)


def test_a_guest_solves_the_same_puzzle_and_sees_no_card_of_the_ranked_board(guest, player, clock):
    for _ in range(5):
        guests, ranked = begin(guest, "daily"), begin(player, "daily")
        assert not cards_of(guests) & cards_of(ranked)
        assert kinds_of(guests) == kinds_of(ranked)
        assert finish(guests, clock).turn == 6
        clock.advance(days=1)
    call_command("verify_games")


def test_more_attempts_and_more_guests_show_no_more_cards(guest):
    players = (guest, guest, UserFactory(guest=True))
    assert len({board_of(abandon(begin(one, "daily"))).cards for one in players}) == 1


def test_the_disguise_rests_on_the_days_secret(guest, player):
    ranked = begin(player, "daily")
    boards = set()
    for seed in range(3):
        DailyDeal.objects.update(deck=board_of(ranked).cards, seed=seed)
        boards.add(board_of(begin(guest, "daily")).cards)
    assert len(boards) == 3


def test_no_page_shows_a_guest_a_card_of_the_ranked_board(client, player, clock):
    ranked = play(player, clock, "daily")
    tab = Tab.started(client, "daily")
    replies = [tab.find(), tab.post("hint"), tab.post("give-up")]
    pages = [tab.url, f"{tab.url}review/", f"{ranked.get_absolute_url()}review/", "/daily/"]
    replies += map(client.get, pages)

    shown = {one["data-card"] for reply in replies for one in read(reply).all(having="data-card")}

    assert shown == set(codes(cards_of(tab.game)))
    assert not shown & set(codes(cards_of(ranked)))


def test_a_guest_gets_a_past_days_own_cards(guest, player, clock):
    ranked = begin(player, "daily")
    clock.advance(days=1)
    assert board_of(begin(guest, "daily", ranked.daily_date)).cards == board_of(ranked).cards


def test_a_guests_face_down_daily_is_the_ranked_board_once_it_joins_an_account(
    guest, player, clock
):
    abandon(deal_game(guest, "daily"))
    face_down = deal_game(guest, "daily")
    adopt_guest(guest, player)

    board = start_game(player, face_down.uuid)

    others = board_of(begin(UserFactory(), "daily"))
    assert (board.cards, board.sets) == (others.cards, others.sets)
    assert finish(board.game, clock).is_ranked
    call_command("verify_games")


def test_a_guests_game_on_the_ranked_board_from_an_earlier_release_verifies(guest, player, clock):
    ranked = begin(UserFactory(), "daily")
    old = new_game(guest, ranked.rules, deal=Deal(ranked.deck, ranked.seed))
    finish(start_game(guest, old.uuid).game, clock)
    call_command("verify_games")
    adopt_guest(guest, player)
    call_command("verify_games")


def test_an_accounts_ranked_game_in_disguise_does_not_verify(guest, player):
    game = begin(guest, "daily")
    Game.objects.update(player=player)
    game.refresh_from_db()
    assert "not the deal" in dict(check_games())[game.uuid][0]
    with pytest.raises(CommandError):
        call_command("verify_games")


def test_a_guests_game_in_another_disguise_does_not_verify(guest):
    game = begin(guest, "daily")
    new_game(guest, game.rules, deal=Deal(game.deck[::-1], game.seed))
    with pytest.raises(CommandError):
        call_command("verify_games")
