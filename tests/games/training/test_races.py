"""A player can sign in, or be deleted, between any two steps of a request of theirs."""

from itertools import count

import pytest
from django.db import connection, transaction

from accounts.services import delete_player
from games.models import Game
from games.services.guests import adopt_guest
from tests.factories import UserFactory
from tests.games.training.drilling import begin_drill, play_with_slow_boards, show_me
from tests.playing import abandon, find


def sign_in(guest):
    adopt_guest(guest, UserFactory())


def be_deleted(guest):
    delete_player(guest.pk)


class Interruption:
    """Happens before one query of a request, but never while that holds the player's lock."""

    def __init__(self, step, event):
        self.steps_left, self.event = step, event
        self.depth = len(connection.savepoint_ids)

    def __call__(self, execute, *query):
        if len(connection.savepoint_ids) == self.depth and "RELEASE" not in query[0]:
            self.steps_left -= 1
            if self.steps_left == 0:
                self.event()
        return execute(*query)


@pytest.mark.sample("boards of a game-sign_in", "coach-be_deleted")
@pytest.mark.parametrize("event", [sign_in, be_deleted])
@pytest.mark.parametrize("asked", ["boards of a game", "workout", "coach"])
def test_a_player_who_goes_during_a_request_gets_an_answer(db, client, clock, event, asked):
    client.post("/games/new/", {"mode": "junior"})
    guest = Game.objects.get().player
    drill = begin_drill(guest)
    for _ in range(3):
        show_me(drill)
        find(drill)
    abandon(drill)
    game = play_with_slow_boards(guest, clock)
    cookies, statuses = client.cookies.output(header=""), set()

    for step in count(1):
        client.cookies.load(cookies)
        with transaction.atomic():
            interruption = Interruption(step, lambda: event(type(guest).objects.get(pk=guest.pk)))
            with connection.execute_wrapper(interruption):
                if asked == "coach":
                    reply = client.get("/train/")
                else:
                    form = {"drill": asked} if asked == "workout" else {"game": game.uuid}
                    reply = client.post("/train/new/", form)
            connection.check_constraints()
            transaction.set_rollback(True)
        statuses.add(reply.status_code)
        if interruption.steps_left > 0:
            break

    assert step > 5
    assert statuses == {200} if asked == "coach" else {302, 409} <= statuses <= {302, 404, 409}
