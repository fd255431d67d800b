from importlib import import_module

from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.services import ban, unban
from accounts.sessions import GUEST_KEY, SessionStore
from tests.accounts.browsers import same_browser
from tests.accounts.visits import NEW_PASSWORD, sign_in, sign_out
from tests.factories import PASSWORD, UserFactory


def is_signed_in(client):
    return client.get("/").wsgi_request.user.is_authenticated


def test_a_session_lasts_until_it_expires(client, player, clock, settings):
    client.force_login(player)
    clock.advance(seconds=settings.SESSION_COOKIE_AGE - 1)
    assert is_signed_in(client)
    clock.advance(seconds=1)
    assert not is_signed_in(client)


def test_a_key_that_the_browser_made_up_is_never_used(db):
    session = SessionStore("a" * 32)
    session["anything"] = 1
    session.save()
    assert session.session_key != "a" * 32
    assert SessionStore(session.session_key)["anything"] == 1


def test_a_new_password_ends_other_sessions(signed_in, player):
    player.set_password("two open diamonds")
    player.save()
    assert not is_signed_in(signed_in)


def test_a_guest_id_never_opens_a_members_account(client, player):
    session = client.session
    session[GUEST_KEY] = player.pk
    session.save()
    assert client.get("/").context["viewer"].pk is None


def set_banned(player, is_banned):
    ruling = ban if is_banned else unban
    assert ruling(User.objects.filter(pk=player.pk), UserFactory(admin=True), "A reason") == 1


def test_an_unban_signs_no_old_browser_in(client, player):
    for _ in range(2):
        sign_in(client, player.username)
        assert is_signed_in(client)
        set_banned(player, True)
        set_banned(player, False)
        assert not is_signed_in(client)


def test_upgrading_ends_the_sessions_that_an_older_ban_left_alone(signed_in, player):
    other = Client()
    other.force_login(UserFactory())
    User.objects.filter(pk=player.pk).update(is_active=False)
    migration = import_module("accounts.migrations.0007_end_banned_sessions")
    migration.end_sessions(apps, connection.schema_editor())
    User.objects.update(is_active=True)
    assert not is_signed_in(signed_in)
    assert is_signed_in(other)


def test_a_ban_by_saving_the_whole_player_also_ends_their_sessions(signed_in, player):
    for player.is_active in (False, True):
        player.save()
    assert not is_signed_in(signed_in)


def test_other_changes_and_other_players_bans_end_no_session(signed_in, player):
    player.is_private = True
    player.save()
    set_banned(UserFactory(), True)
    assert is_signed_in(signed_in)


def test_a_request_that_crosses_a_password_change_leaves_the_new_cookie_alone(signed_in):
    earlier = same_browser(signed_in)
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert signed_in.post("/accounts/password/change/", fields).status_code == 302
    signed_in.cookies.update(earlier.get("/").cookies)
    assert is_signed_in(signed_in)


def test_another_sites_session_cookie_is_left_alone(client, db):
    client.cookies["sessionid"] = "b" * 32
    assert "sessionid" not in client.get("/").cookies


def test_signing_out_removes_the_session_cookie(signed_in):
    assert sign_out(signed_in).cookies["sessionid"]["max-age"] == 0
