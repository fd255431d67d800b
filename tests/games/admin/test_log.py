from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import DELETION, LogEntry
from django.db import connection

from accounts.models import User
from accounts.services import delete_player, log_ruling
from tests.factories import PASSWORD, UserFactory
from tests.games.admin.support import PLAYERS, act, client_of, page_of
from tests.games.views.markup import read
from tests.playing import play

WAYS_TO_DELETE = [
    lambda site, player: site.post(page_of(player, "delete"), {"post": "yes"}),
    lambda site, player: act(site, "delete_selected", [player], post="yes"),
    lambda site, player: client_of(player).post("/accounts/delete/", {"password": PASSWORD}),
]


def whole_log():
    return str(list(LogEntry.objects.values("object_repr", "change_message", "user__username")))


def reasons():
    rulings = LogEntry.objects.filter(change_message__contains=": ").order_by("pk")
    return [one for one in rulings.values_list("change_message", flat=True) if one[0] != "["]


@pytest.mark.parametrize("delete", WAYS_TO_DELETE)
def test_a_deleted_admins_rulings_stay_readable(site, player, clock, delete):
    game = play(player, clock, "sprint10")
    for action, subject in (("void", game), ("ban", player)):
        judge = UserFactory(admin=True, username="marigold")
        act(client_of(judge), action, [subject], reason="A script")
        delete(site, judge)
        assert not User.objects.filter(pk=judge.pk).exists()
        for view in ("change", "history"):
            text = read(site.get(page_of(subject, view))).text
            assert "a deleted admin" in text
            assert "ed: A script" in text
    assert "marigold" not in whole_log()


def test_the_stand_in_for_deleted_admins_is_no_player(site, boss, player):
    judge = UserFactory(admin=True)
    log_ruling(judge, [player], "Banned", "Spam")
    delete_player(judge.pk)
    stand_in = LogEntry.objects.get().user
    assert (stand_in.is_active, stand_in.has_usable_password()) == (False, False)
    assert set(site.get(PLAYERS).context["cl"].result_list) == {boss, player}
    act(site, "unban", [stand_in], reason="Curious")
    act(site, "delete_selected", [stand_in], post="yes")
    assert not LogEntry.objects.get().user.is_active


@pytest.mark.parametrize("delete", WAYS_TO_DELETE)
def test_a_deleted_player_leaves_no_name_or_address_in_the_log(site, boss, player, delete):
    gone = UserFactory(username="Tulip")
    log_ruling(boss, [gone], "Banned", "tulip is rude")
    site.post(page_of(gone), {"username": "Marigold", "email": "marigold+set@example.org"})
    EmailAddress.objects.create(user=gone, email="waiting@example.org")
    log_ruling(boss, [gone], "Unbanned", "Marigold+set@example.org and waiting@example.org wrote")
    log_ruling(boss, [player], "Banned", "Twin of MARIGOLD (once Tulip), not of marigold-2")
    delete(site, User.objects.get(pk=gone.pk))
    assert reasons() == [
        "Banned: [removed] is rude",
        "Unbanned: [removed] and [removed] wrote",
        "Banned: Twin of [removed] (once [removed]), not of marigold-2",
    ]
    for name in ("marigold", "tulip", "example.org"):
        assert name not in whole_log().lower().replace("marigold-2", "")


@pytest.mark.parametrize("name", ["Banned", "changed"])
def test_a_name_that_is_one_of_the_logs_own_words_spoils_no_entry(site, boss, player, name):
    log_ruling(boss, [player], "Banned", "Spam")
    site.post(page_of(player), {"username": "bea"})
    before = whole_log()
    delete_player(UserFactory(username=name).pk)
    assert whole_log() == before


def test_the_upgrade_forgets_the_players_that_release_1_deleted(boss, player):
    gone, reused = User(pk=9001, username="Marigold"), User(pk=9002, username=player.username)
    log_ruling(boss, [gone], "Banned", "marigold, who is m.g@example.org.")
    log_ruling(boss, [reused], "Banned", f"{player} is rude")
    log_ruling(boss, [player], "Banned", f"{player} is Marigold's twin, says head@example.org")
    LogEntry.objects.log_actions(boss.pk, [gone, reused], DELETION)

    migration = import_module("accounts.migrations.0003_forget_deleted_players")
    migration.forget_deleted_players(apps, connection.schema_editor())
    assert reasons() == [
        "Banned: [removed], who is [removed].",
        "Banned: [removed] is rude",
        f"Banned: {player} is [removed]'s twin, says head@example.org",
    ]
    subjects = list(LogEntry.objects.values_list("object_id", "object_repr"))
    assert subjects.count((None, "a deleted player")) == 4
    assert (str(player.pk), player.username) in subjects
