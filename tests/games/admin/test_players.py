import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth import authenticate
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from config.common.pacing import BATCH_ROWS
from games.models import Game
from tests.accounts.visits import sign_in
from tests.factories import PASSWORD, UserFactory
from tests.games.admin.support import NEW_PASSWORD, PLAYERS, act, page_of, set_password, staff_with
from tests.games.services.support import hint, stored_rows
from tests.playing import begin, miss, play


def test_ban_and_unban_are_logged_and_a_ban_signs_the_player_out(site, boss, clock):
    players, theirs = UserFactory.create_batch(2), Client()
    theirs.force_login(players[0])
    assert "Ban 2 players" in act(site, "ban", players, index=0).text
    act(site, "ban", players, reason="Second account")
    assert list(User.objects.filter(is_active=True)) == [boss]
    assert not theirs.get("/").wsgi_request.user.is_authenticated

    page = act(site, "unban", players[:1], reason="A twin", then_show=players[0].pk).text
    assert "boss. Banned: Second account" in page
    assert "boss. Unbanned: A twin" in page
    assert list(User.objects.filter(is_active=False)) == players[1:]
    assert LogEntry.objects.filter(user=boss).count() == 3


def test_an_admin_sets_a_password_for_a_player_with_no_email(player):
    _, client = staff_with("change_user")
    assert player.email == ""
    assert set_password(client, player).status_code == 302
    signing_in = {"login": player.username, "password": NEW_PASSWORD["password1"]}
    assert Client().post("/accounts/login/", signing_in).wsgi_request.user == player


def test_a_new_password_lifts_the_lock_and_drops_the_waiting_address(site, player):
    for _ in range(6):
        refused = sign_in(Client(), player.username, "wrong")
    assert "Too many failed" in refused.text
    EmailAddress.objects.create(user=player, email="thief@example.org")
    set_password(site, player)
    assert sign_in(Client(), player.username, NEW_PASSWORD["password1"]).status_code == 302
    assert not EmailAddress.objects.exists()


def test_an_admin_changes_their_own_password_and_stays_signed_in(site, boss):
    EmailAddress.objects.create(user=boss, email="thief@example.org")
    fields = {"old_password": PASSWORD} | {f"new_{key}": new for key, new in NEW_PASSWORD.items()}
    page = site.post("/admin/password_change/", fields, follow=True)
    assert "Your password was changed" in page.text
    assert authenticate(username="boss", password=NEW_PASSWORD["password1"]) == boss
    assert not EmailAddress.objects.exists()


def test_a_player_who_gave_anothers_address_can_still_be_renamed(site):
    _, second = UserFactory.create_batch(2, email="ada@example.org")
    assert site.post(page_of(second), {"username": "bea", "email": second.email}).status_code == 302


def test_an_admin_adds_a_player(site):
    site.post(f"{PLAYERS}add/", NEW_PASSWORD | {"username": "Ada", "usable_password": "true"})
    assert authenticate(username="ada", password=NEW_PASSWORD["password1"]).username == "Ada"


def test_a_guest_has_no_password_to_set_and_no_profile_to_visit(site, player):
    guest = UserFactory(guest=True, username="guest.0123")
    assert set_password(site, guest).status_code == 403
    assert ">Profile<" not in site.get(page_of(guest)).text
    assert f'href="{player.get_absolute_url()}"' in site.get(page_of(player)).text


def test_a_password_hash_is_never_shown(site, player):
    for client in (site, staff_with("view_user")[1]):
        page = client.get(page_of(player)).text
        assert player.username in page
        assert player.password.rpartition("$")[2] not in page


def test_a_new_email_replaces_the_old_one(site):
    player = UserFactory(email="old@example.org")
    EmailAddress.objects.create(user=player, email=player.email, primary=True)
    site.post(page_of(player), {"username": player.username, "email": "New@Example.org"})
    assert authenticate(email="new@example.org", password=PASSWORD) == player
    assert authenticate(email="old@example.org", password=PASSWORD) is None


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"username": "ADA"}, "That username is taken"),
        ({"username": "a.b"}, "Use only the letters"),
        ({"username": "bea", "email": "ADA@example.org"}, "Another player signs in"),
    ],
)
def test_a_name_or_email_that_would_clash_is_refused(site, player, fields, error):
    UserFactory(username="ada", email="ada@example.org")
    assert error in site.post(page_of(player), fields).text


def test_only_a_superuser_grants_rights(site, player):
    staff, client = staff_with("add_user", "change_user")
    rights = {
        "is_staff": "on",
        "is_superuser": "on",
        "groups": Group.objects.create(name="Referees").pk,
        "user_permissions": Permission.objects.get(codename="delete_game").pk,
    }
    assert client.post(page_of(staff), rights | {"username": "me"}).status_code == 403
    assert client.post(page_of(player), rights | {"username": "friend"}).status_code == 302
    client.post(f"{PLAYERS}add/", rights | NEW_PASSWORD | {"username": "puppet"})
    for name in ("friend", "puppet"):
        user = User.objects.get(username=name)
        assert (user.is_staff, user.get_all_permissions(), user.groups.count()) == (False, set(), 0)

    site.post(page_of(player), rights | {"username": "friend"})
    assert User.objects.get(username="friend").is_superuser


@pytest.mark.parametrize("right", ["is_staff", "is_superuser"])
def test_staff_cannot_take_over_ban_or_delete_another_admin(db, right):
    _, client = staff_with("change_user", "delete_user")
    other, banned = (UserFactory(is_active=active, **{right: True}) for active in (True, False))
    before = list(User.objects.order_by("pk").values())
    assert set_password(client, other).status_code == 403
    assert client.post(page_of(other), {"username": "x", "email": "a@b.org"}).status_code == 403
    assert client.post(page_of(other, "delete"), {"post": "yes"}).status_code == 403
    assert act(client, "delete_selected", [other], post="yes").status_code == 403
    assert "applied to 0 of 1" in act(client, "ban", [other], reason="Coup").text
    assert "applied to 0 of 1" in act(client, "unban", [banned], reason="Coup").text
    assert list(User.objects.order_by("pk").values()) == before


def test_a_superuser_cannot_ban_or_delete_themselves(site, boss, player):
    assert 'value="ban"' not in site.get(page_of(boss)).text
    act(site, "ban", [boss], reason="A slip")
    assert site.post(page_of(boss, "delete"), {"post": "yes"}).status_code == 403
    assert act(site, "delete_selected", [boss, player], post="yes").status_code == 403
    assert User.objects.filter(is_active=True).count() == 2


def test_deleting_a_player_removes_their_records_and_no_one_elses(player, clock):
    play(UserFactory(), clock, "daily")
    before = stored_rows()
    play(player, clock, "daily")
    running = begin(player)
    miss(running)
    hint(running)
    act(staff_with("view_user", "delete_user")[1], "delete_selected", [player], post="yes")
    assert stored_rows() == before
    assert not User.objects.filter(pk=player.pk).exists()


def test_a_player_with_thousands_of_games_is_deleted_in_few_queries_a_batch(site, player, clock):
    played = Game.objects.filter(pk=play(player, clock, "sprint10").pk).values().get()
    del played["id"], played["uuid"]
    Game.objects.bulk_create(Game(**played) for _ in range(2000))
    with CaptureQueriesContext(connection) as queries:
        assert len(site.get(page_of(player, "delete")).content) < 10_000
        site.post(page_of(player, "delete"), {"post": "yes"})
    assert len(queries) / (2000 / BATCH_ROWS) < 20
    assert not any(stored_rows())
