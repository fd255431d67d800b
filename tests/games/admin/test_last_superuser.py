from functools import partial

import pytest

from accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.games.admin.support import act, client_of, page_of
from tests.games.services.support import at_once


def untick(right, client, player):
    rights = {"is_staff": "on", "is_superuser": "on"} | {right: []}
    return client.post(page_of(player), rights | {"username": player.username})


def disable_password(client, player):
    fields = {"usable_password": "false", "unset-password": "1"}
    return client.post(page_of(player, "password"), fields)


def delete_own_account(client, player):
    return client.post("/accounts/delete/", {"password": PASSWORD})


def ban(client, player):
    return act(client, "ban", [player], reason="Coup")


def delete(client, player):
    return client.post(page_of(player, "delete"), {"post": "yes"})


WAYS_TO_RETIRE = [
    partial(untick, "is_staff"),
    partial(untick, "is_superuser"),
    disable_password,
    delete_own_account,
]


def in_charge():
    superusers = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return [one for one in superusers if one.has_usable_password()]


@pytest.mark.parametrize("retire", WAYS_TO_RETIRE)
def test_a_superuser_retires_only_once_another_can_take_over(site, boss, retire):
    UserFactory(admin=True, is_active=False)
    UserFactory(is_superuser=True)
    User.objects.create_superuser("passwordless")
    assert "only superuser" in retire(site, boss).text
    assert in_charge() == [boss]

    heir = UserFactory(admin=True)
    assert retire(site, boss).status_code == 302
    assert in_charge() == [heir]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("remove", [*WAYS_TO_RETIRE, ban, delete])
def test_two_superusers_who_remove_each_other_at_once_leave_one(boss, remove):
    rival = UserFactory(admin=True)
    pairs = ((boss, rival), (rival, boss))
    at_once([partial(remove, client_of(one), other) for one, other in pairs])
    assert len(in_charge()) == 1
