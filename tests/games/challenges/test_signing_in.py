"""Which attempt goes on, and which entry stays, when a guest signs in."""

import pytest

from games.services.guests import adopt_guest
from tests.factories import UserFactory
from tests.games.challenges.attempts import attempt, begin_attempt, challenge_by
from tests.playing import abandon, find


@pytest.fixture
def guest(db):
    return UserFactory(guest=True)


@pytest.fixture
def another(ada, clock):
    return challenge_by(ada, clock)


@pytest.mark.parametrize("guest_began_first", [False, True])
@pytest.mark.parametrize("guests_link", ["challenge", "another"])
def test_a_first_attempt_with_finds_outlives_a_guests_with_no_move(
    request, guest, bob, challenge, clock, guests_link, guest_began_first
):
    starts = [(bob, challenge), (guest, request.getfixturevalue(guests_link))]
    for start in reversed(starts) if guest_began_first else starts:
        clock.advance(seconds=1)
        begin_attempt(*start)
    find(game := bob.games.get())
    adopt_guest(guest, bob)
    assert bob.games.running().get() == game == bob.entries.get(challenge=challenge).game


@pytest.mark.parametrize("guest_began_first", [False, True])
def test_of_two_attempts_with_finds_the_one_that_stays_on_the_table_goes_on(
    guest, bob, challenge, clock, guest_began_first
):
    first, second = (guest, bob) if guest_began_first else (bob, guest)
    find(game := begin_attempt(first, challenge))
    clock.advance(seconds=1)
    find(begin_attempt(second, challenge))
    adopt_guest(guest, bob)
    assert bob.games.running().get() == game == bob.entries.get().game


@pytest.mark.parametrize("guest_practises", [False, True])
def test_practice_gives_way_to_a_first_attempt(
    guest, bob, challenge, another, clock, guest_practises
):
    practiser, entrant = (guest, bob) if guest_practises else (bob, guest)
    attempt(practiser, another, clock)
    find(begin_attempt(practiser, another))
    game = begin_attempt(entrant, challenge)
    adopt_guest(guest, bob)
    assert bob.games.running().get() == game


def test_a_look_at_the_cards_cannot_be_replaced_by_a_guests_result(guest, bob, challenge, clock):
    look = abandon(begin_attempt(bob, challenge))
    clock.advance(seconds=1)
    attempt(guest, challenge, clock)
    adopt_guest(guest, bob)
    assert bob.entries.get().game == look


def test_a_first_attempt_that_has_to_end_is_a_loss_even_with_no_move(
    guest, bob, challenge, another
):
    spent = begin_attempt(bob, challenge)
    find(begin_attempt(guest, another))
    [clash] = adopt_guest(guest, bob)
    assert (clash.ended, clash.is_loss) == (spent, True)
