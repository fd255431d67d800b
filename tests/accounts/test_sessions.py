from accounts.players import GUEST_KEY
from accounts.sessions import SessionStore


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
