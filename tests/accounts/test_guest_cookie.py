"""A guest keeps their games whatever becomes of the session, and nobody else gets them."""

import pytest
from django.contrib.auth.signals import user_logged_in
from django.db import OperationalError
from django.test import Client

from accounts.models import User
from accounts.services import ban, delete_player, unban
from games.models import Game
from games.services import claims
from tests.accounts.browsers import keep_only_the_session, same_browser, visit_another_django_site
from tests.accounts.visits import name_of, sign_in, sign_out, sign_up
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.games.views.test_play import assert_a_find_is_cheap

pytestmark = pytest.mark.usefixtures("db", "clock")


def viewer_of(client):
    return client.get("/").context["viewer"]


def guest_cookie_of(client):
    [name] = [name for name in client.cookies if name.startswith("tercet_guest")]
    return client.cookies[name]


def banned(player):
    ban(User.objects.filter(pk=player.pk), UserFactory(admin=True), "A reason")


def deleted(player):
    delete_player(player.pk)


@pytest.mark.parametrize("has_cookie", [True, False])
@pytest.mark.parametrize("fate", [banned, deleted])
def test_a_guest_signs_up_with_their_games_where_an_account_is_gone(
    signed_in, player, fate, has_cookie
):
    fate(player)
    tab = Tab.started(signed_in)
    if not has_cookie:
        keep_only_the_session(signed_in)
    sign_up(signed_in)
    assert tab.game.player.username == name_of(signed_in) == "Ada"


@pytest.mark.parametrize("has_cookie", [True, False])
def test_a_guest_plays_on_when_the_browsers_account_is_unbanned(signed_in, player, has_cookie):
    banned(player)
    tab = Tab.started(signed_in)
    if not has_cookie:
        keep_only_the_session(signed_in)
    unban(User.objects.all(), UserFactory(admin=True), "A reason")
    for _ in range(2):
        assert viewer_of(signed_in) == tab.game.player


def test_a_guest_plays_on_and_signs_up_after_visiting_another_django_site(client):
    tab = Tab.started(client)
    visit_another_django_site(client)
    assert_a_find_is_cheap(tab)
    other = Tab(client, "junior")
    sign_up(client)
    assert tab.game.player == other.game.player == User.objects.get(username="Ada")


def test_a_guest_outlasts_a_visit_to_another_tercet_on_the_same_host(client, settings):
    tab, own_key = Tab.started(client), settings.SECRET_KEY
    settings.SECRET_KEY = "the key of the other site"
    visit_another_django_site(client)
    assert Tab(client).game.player != tab.game.player
    settings.SECRET_KEY = own_key
    visit_another_django_site(client)
    assert viewer_of(client) == tab.game.player


def test_a_guest_known_only_to_the_session_gets_the_cookie_on_any_page(client):
    tab = Tab.started(client)
    keep_only_the_session(client)
    client.get("/learn/")
    visit_another_django_site(client)
    assert viewer_of(client) == tab.game.player


def test_a_script_that_keeps_only_the_session_cookie_can_play(client):
    visit_another_django_site(client)
    tab = Tab(client)
    keep_only_the_session(client)
    assert read(tab.post("start")).codes


def test_the_cookie_lasts_ninety_days_from_the_last_game(client, clock):
    guest = Tab(client).game.player
    visit_another_django_site(client)
    clock.advance(days=60)
    Tab(client)
    clock.advance(days=89)
    assert viewer_of(client) == guest
    clock.advance(days=2)
    assert viewer_of(client).pk is None


def test_the_cookie_is_guarded_as_the_sessions_is(client, settings):
    settings.SESSION_COOKIE_SECURE = True
    Tab(client)
    cookie = guest_cookie_of(client)
    assert (cookie["secure"], cookie["httponly"], cookie["samesite"]) == (True, True, "Lax")


def test_a_cookie_altered_to_name_another_guest_opens_nothing(client):
    own, other = Tab(client).game.player, Tab(Client()).game.player
    visit_another_django_site(client)
    cookie = guest_cookie_of(client)
    client.cookies[cookie.key] = cookie.value.replace(own.username, other.username)
    assert viewer_of(client).pk is None


def test_a_banned_guests_cookie_opens_nothing(client):
    banned(Tab(client).game.player)
    assert viewer_of(client).pk is None


def test_after_sign_out_the_next_visitor_gets_nobodys_games(client, player):
    tab = Tab.started(client)
    before = same_browser(client)
    sign_in(client, player.username)
    sign_out(client)
    for browser in (client, before):
        assert viewer_of(browser).pk is None
    sign_up(client)
    assert tab.game.player == player


def test_a_claim_between_the_new_session_and_the_adoption_counts(client, monkeypatch):
    tab = Tab.started(client)
    tab.client = same_browser(client)
    replies, send = [], user_logged_in.send

    def claim_first(**arguments):
        replies.append(tab.find())
        return send(**arguments)

    monkeypatch.setattr(user_logged_in, "send", claim_first)
    sign_up(client)
    assert read(replies[0]).by_id("state")["data-outcome"] == "find"
    client.cookies.update(replies[0].cookies)
    assert (name_of(client), tab.game.player.username, tab.game.turn) == ("Ada", "Ada", 1)


@pytest.mark.parametrize("is_being_judged", [False, True])
def test_a_claim_overtaken_by_a_sign_up_is_led_back_to_the_game(
    client, monkeypatch, is_being_judged
):
    tab = Tab.started(client)
    tab.client = same_browser(client)
    submit_claim = claims.submit_claim

    def overtaken(*arguments, **options):
        sign_up(client)
        return submit_claim(*arguments, **options)

    if is_being_judged:
        monkeypatch.setattr(claims, "submit_claim", overtaken)
    else:
        sign_up(client)
    reply = tab.find()
    client.cookies.update(reply.cookies)
    assert name_of(client) == "Ada"
    assert client.get(reply["HX-Redirect"]).url == tab.url


def test_a_new_game_overtaken_by_a_sign_up_signs_nobody_out_and_is_not_inherited(client):
    Tab(client)
    earlier = same_browser(client)
    sign_up(client)
    client.cookies.update(earlier.post("/games/new/").cookies)
    assert name_of(client) == "Ada"
    sign_out(client)
    assert viewer_of(client).pk is None


def test_a_sign_in_that_fails_halfway_leaves_the_guest_their_games(client, player, monkeypatch):
    def busy(*arguments):
        raise OperationalError("database is locked")

    tab = Tab.started(client)
    client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("games.receivers.adopt_guest", busy)
        assert sign_in(client, player.username).status_code == 503
    assert tab.load().codes
    sign_in(client, player.username)
    assert Game.objects.get().player == player
