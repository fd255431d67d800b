import pytest
from django.test import Client

from accounts.models import User
from games.engine import MODES
from games.models import Game
from tests.accounts.visits import name_of, save_settings, sign_in, sign_out, sign_up
from tests.factories import UserFactory
from tests.games.views.markup import read
from tests.games.views.tab import Tab
from tests.playing import begin, find

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_looking_around_makes_no_guest(client):
    for url in ("/", "/learn/", "/accounts/settings/", "/leaderboards/"):
        assert client.get(url).status_code == 200
    assert not User.objects.exists()


def test_one_guest_plays_every_mode(client):
    keys = list(MODES)
    for key in keys:
        assert read(Tab.started(client, key).find()).by_id("state")["data-outcome"] == "find"
    guest = User.objects.get()
    assert guest.is_guest
    assert guest.games.count() == len(keys)


def test_a_guests_result_joins_the_leaderboard_when_they_sign_up(client, clock):
    def leaderboard():
        return Client().get("/leaderboards/?mode=sprint10&period=all").text

    tab = Tab.started(client, "sprint10")
    assert "Guests are on no leaderboard" in tab.finish(clock).text
    assert "1:40.00" not in leaderboard()
    assert sign_up(client, next=tab.url).url == tab.url
    assert "1:40.00" in leaderboard()


@pytest.mark.parametrize("has_account", [False, True])
def test_signing_up_or_in_mid_game_keeps_the_game_going(client, clock, has_account):
    tab = Tab.started(client, "sprint10")
    clock.advance(seconds=10)
    tab.find()
    cards = tab.load().codes
    if has_account:
        UserFactory(username="Ada")
        sign_in(client)
    else:
        sign_up(client)
    assert tab.load().codes == cards
    assert read(tab.finish(clock)).by_id("result")["data-ms"] == "100000"
    assert tab.game.player == User.objects.get()
    assert name_of(client) == "Ada"


def notes_after_signing_in(client, player):
    return read(sign_in(client, player.username, follow=True)).all("main")[0]


def test_the_guests_running_game_wins_over_one_that_the_account_never_played(client, player):
    older = begin(player)
    tab = Tab.started(client)
    assert "game in progress" not in notes_after_signing_in(client, player).text
    older.refresh_from_db()
    assert older.status == Game.Status.ABANDONED
    assert player.games.running().get() == tab.game


def test_a_guests_untouched_game_gives_way_to_the_accounts_game_in_progress(client, player):
    older = begin(player)
    find(older)
    Tab.started(client)
    page = notes_after_signing_in(client, player)
    assert player.games.running().get() == older
    assert "You already had a Classic game in progress" in page.text
    assert page.all("a")[0]["href"] == older.get_absolute_url()


def test_when_both_games_were_played_the_player_is_told_which_one_ended(client, player):
    older = begin(player)
    find(older)
    tab = Tab.started(client)
    tab.find()
    page = notes_after_signing_in(client, player)
    assert player.games.running().get() == tab.game
    assert "Your account had another Classic game in progress" in page.text
    assert page.all("a")[0]["href"] == older.get_absolute_url()
    assert list(player.games.played()) == [older]


def test_a_failed_sign_in_adopts_nothing(client, player):
    tab = Tab.started(client)
    sign_in(client, player.username, "a guess")
    assert tab.game.player.is_guest
    assert tab.load().codes


def test_a_guests_settings_come_with_them_and_leave_at_sign_out(client):
    save_settings(client, theme="dark")
    assert "own settings" not in read(client.get(sign_up(client).url)).text
    assert User.objects.get().theme == "dark"
    sign_out(client)
    assert read(client.get("/")).all("html")[0]["data-theme"] == "system"


def test_signing_in_keeps_the_accounts_settings_and_says_so(client, player):
    save_settings(client, theme="dark", colours="colour-blind", sound=True)
    assert "account's own settings" in notes_after_signing_in(client, player).text
    stored = User.objects.values_list("theme", "colours", "sound").get()
    assert stored == ("system", "standard", False)


@pytest.mark.parametrize("guests_theme", ["system", "dark"])
def test_nothing_is_said_of_settings_if_the_guest_loses_none(client, guests_theme):
    save_settings(client, theme=guests_theme)
    member = UserFactory(theme="dark", sound=True)
    assert "own settings" not in notes_after_signing_in(client, member).text


def test_a_guest_who_keeps_playing_is_not_forgotten(client, clock):
    for _ in range(3):
        Tab(client)
        clock.advance(days=60)
    assert User.objects.count() == 1
