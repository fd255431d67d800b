"""A player who signs in or is deleted between any two queries of a request causes no crash."""

from copy import deepcopy
from functools import partial
from itertools import count

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.test import Client

from accounts.models import User
from accounts.services import delete_player
from accounts.sessions import GUEST_KEY
from games.services.guests import adopt_guest
from tests import playing
from tests.factories import UserFactory
from tests.games.challenges.attempts import begin_attempt, browser_of, challenge_by
from tests.games.clubs.organising import founded
from tests.games.clubs.rounds import new_round, pupil_of
from tests.games.training.drilling import begin_drill

pytestmark = pytest.mark.django_db


class Interruption:
    """Lets `event` happen before the request's nth query, counting those outside a transaction."""

    def __init__(self, event, nth):
        self.event, self.left = event, nth
        self.depth = len(connection.savepoint_ids)

    def __call__(self, execute, sql, *arguments):
        is_free = len(connection.savepoint_ids) == self.depth
        if is_free and not sql.startswith(("RELEASE", "ROLLBACK")):
            self.left -= 1
            if self.left == 0:
                self.event()
        return execute(sql, *arguments)


def crashes(browser, request, event):
    """How the request fails, for each moment at which the event can cross it."""
    method, path, *fields = request
    for nth in count(1):
        client = Client(raise_request_exception=False)
        client.cookies = deepcopy(browser.cookies)
        with transaction.atomic():
            interruption = Interruption(event, nth)
            with connection.execute_wrapper(interruption):
                response = client.post(path, *fields) if method == "POST" else client.get(path)
            if response.exc_info:
                yield f"{method} {path}, query {nth}: {response.exc_info[1]!r}"
            elif method == "POST":
                # A commit would make this check, and fail on a row whose player has gone.
                connection.check_constraints()
            transaction.set_rollback(True)
        if interruption.left > 0:
            assert response.status_code in {200, 302}, f"{path} fails even when left alone"
            return


def pages_of(game):
    return [("GET", game.get_absolute_url() + page) for page in ("", "details/", "review/")]


def free_play(player, clock):
    game = playing.play(player, clock, "sprint10")
    running = playing.begin(player, "sprint10").get_absolute_url()
    return [
        *pages_of(game),
        ("POST", "/games/new/", {"mode": "blitz"}),
        ("POST", f"{running}give-up/"),
        ("POST", f"{game.get_absolute_url()}challenge/"),
    ]


def the_daily(player, clock):
    game = playing.play(player, clock, "daily")
    return [("GET", game.get_absolute_url()), ("GET", "/daily/")]


def training(player, clock):
    drill = playing.finish(begin_drill(player, "third"), clock)
    return [("GET", drill.get_absolute_url()), ("POST", "/train/new/", {"drill": "third"})]


def challenges(player, clock):
    challenge = challenge_by(UserFactory(), clock)
    game = playing.abandon(begin_attempt(player, challenge, "Bo"))
    running, link = begin_attempt(player, challenge), challenge.get_absolute_url()
    return [
        *(("GET", one.get_absolute_url()) for one in (game, running)),
        ("POST", f"{link}rematch/"),
        ("POST", f"{link}play/", {"restart": running.uuid}),
    ]


def browser_with(guest):
    client = Client()
    session = client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    return client


def assert_no_crash(browser, requests, event):
    found = [one for request in requests for one in crashes(browser, request, event)]
    assert not found, "\n".join(found)


@pytest.mark.sample("training")
@pytest.mark.parametrize("visit", [free_play, the_daily, training, challenges])
def test_a_guest_can_sign_in_during_any_request(visit, player, clock):
    guest = UserFactory(guest=True)

    def sign_in():
        adopt_guest(User.objects.get(pk=guest.pk), player)

    assert_no_crash(browser_with(guest), visit(guest, clock), sign_in)


@pytest.mark.sample("the_daily")
@pytest.mark.parametrize("visit", [free_play, the_daily, training, challenges])
def test_a_player_can_be_deleted_during_any_request(visit, player, clock):
    assert_no_crash(browser_of(player), visit(player, clock), partial(delete_player, player.pk))


def test_a_game_can_be_deleted_while_someone_else_reviews_it(player, clock):
    review = ("GET", f"{playing.play(player, clock, 'sprint10').get_absolute_url()}review/")
    assert_no_crash(Client(), [review], partial(delete_player, player.pk))


def test_a_pupil_can_be_deleted_as_they_start_a_round(clock):
    teacher = founded()
    pupil, round_ = pupil_of(teacher.club, "Ming"), new_round(teacher)
    start = ("POST", f"{round_.get_absolute_url()}play/")
    assert_no_crash(browser_of(pupil.player), [start], partial(delete_player, pupil.player_id))


def test_a_row_that_is_missing_by_a_fault_is_not_passed_off_as_a_deletion(signed_in, player, clock):
    game = begin_attempt(player, challenge_by(UserFactory(), clock))
    game.attempt.delete()
    with pytest.raises(ObjectDoesNotExist):
        signed_in.get(game.get_absolute_url())
