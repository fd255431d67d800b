from functools import partial

import pytest
from django.core.management import call_command
from django.test import Client

from games.models import Best
from games.occasions import occasion_of
from games.services.guests import adopt_guest
from games.services.lifecycle import start_game
from tests.factories import UserFactory
from tests.games.services.support import at_once
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import abandon, begin, deal_game, find, finish, play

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
    assert occasion_of(seen).hides_cards(seen, player)
    assert finish(running, clock).is_ranked
    assert not occasion_of(seen).hides_cards(seen, player)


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
