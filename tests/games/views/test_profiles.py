import pytest
from django.test import Client

from accounts import services
from accounts.models import PREFERENCE_FIELDS, User
from games.presenters.profile import RECENT_ON_A_PROFILE
from tests.factories import UserFactory
from tests.games.admin.support import count_queries
from tests.games.selectors.histories import sprints
from tests.games.views.markup import read
from tests.playing import begin, play

pytestmark = pytest.mark.usefixtures("db", "clock")


def tables(client, player):
    page = read(client.get(player.get_absolute_url()))
    return [[row.text for row in body.all("tr")] for body in page.all("tbody")]


def set_private(client, is_private):
    fields = {name: getattr(User(), name) for name in PREFERENCE_FIELDS}
    assert (
        client.post("/accounts/settings/", fields | {"is_private": is_private}).status_code == 302
    )


def seen_by_others(game):
    """The status of the profile and of the review, and whether the board has the player."""
    stranger = Client()
    stranger.force_login(UserFactory())
    return (
        stranger.get(game.player.get_absolute_url()).status_code,
        stranger.get(f"{game.get_absolute_url()}review/").status_code,
        str(game.uuid) in stranger.get(f"/leaderboards/?mode={game.mode}").text,
    )


def test_a_profile_shows_bests_ranks_and_the_recent_games_that_count(client, player, clock):
    play(UserFactory(), clock, "sprint10", 1000)
    for find_ms in (2000, 3000, 100):
        play(player, clock, "sprint10", find_ms)
    play(player, clock, "blitz", 50_000)
    begin(player)
    bests, recent = tables(client, player)
    assert bests == [
        "Sprint 10 0:20.00 #2 of 2 All time",
        "Blitz 3 sets #1 of 1 All time",
    ]
    expected = ["Blitz 3 sets", "Sprint 10 0:30.00", "Sprint 10 0:20.00"]
    assert [" ".join(row.split()[:3]) for row in recent] == expected


def test_a_profile_shows_the_level_form_and_activity_of_the_mode_played_most(client, player, clock):
    sprints(player, clock, *[50] * 7, 20, 30, 40, 41, 60)
    play(player, clock, "daily")
    page = read(client.get(player.get_absolute_url()))
    assert page.by_id("level").text == "Sprint 10 Level 7 of 10"
    assert page.by_id("form").text == (
        "Recent form in Sprint 10 0:37.00 Average of 5 The latest results, from 0:50.00 to 1:00.00."
    )
    assert "13 games finished in the last 26 weeks." in page.by_id("activity").text
    assert (
        "Sprint 10 0:20.00 #1 of 1 All time 0:37.00 #1 of 1 All time" in tables(client, player)[0]
    )
    (place,) = (link["href"] for link in page.all("a") if "by=average" in link["href"])
    address, _, anchor = place.partition("#")
    assert "0:37.00" in read(client.get(address)).by_id(anchor).text


def test_only_its_owner_is_offered_a_profile_to_share_and_only_while_it_is_public(
    signed_in, player
):
    def link(client):
        return read(client.get(player.get_absolute_url())).by_id("profile-link")

    assert link(signed_in).text == f"http://testserver/players/{player.username}/"
    assert link(Client()) is None
    set_private(signed_in, True)
    assert link(signed_in) is None


def test_the_daily_rank_is_todays_and_names_the_time_that_earned_it(client, player, clock):
    play(player, clock, "daily", 1000)
    clock.advance(days=1)
    assert tables(client, player)[0] == ["Daily 0:06.00 Not ranked today"]
    play(player, clock, "daily", 2000)
    assert tables(client, player)[0] == ["Daily 0:06.00 #1 of 1 Today with 0:12.00"]


def test_a_new_profile_says_that_it_is_empty_and_its_name_takes_any_case(client):
    UserFactory(username="Ada_L-1")
    assert "No ranked games yet" in read(client.get("/players/ada_l-1/")).text


def test_an_email_is_never_shown(client, clock):
    player = UserFactory(email="ada@example.org")
    game = play(player, clock, "daily")
    client.force_login(player)
    for url in (player.get_absolute_url(), "/leaderboards/?mode=daily"):
        page = client.get(url).text
        assert str(game.uuid) in page
        assert player.email not in page


def test_going_private_closes_everything_to_others_until_it_is_undone(signed_in, player, clock):
    game = play(player, clock, "sprint10")
    set_private(signed_in, True)
    assert seen_by_others(game) == (404, 404, False)
    assert tables(signed_in, player)[0] == ["Sprint 10 0:20.00 Not ranked"]
    assert "only you can see this page" in signed_in.get(player.get_absolute_url()).text
    set_private(signed_in, False)
    assert seen_by_others(game) == (200, 200, True)


def test_a_ban_closes_everything_to_others_until_it_is_lifted(player, clock):
    game, admin = play(player, clock, "sprint10"), UserFactory(admin=True)
    services.ban(User.objects.filter(pk=player.pk), admin, "A script")
    assert seen_by_others(game) == (404, 404, False)
    services.unban(User.objects.filter(pk=player.pk), admin, "A mistake")
    assert seen_by_others(game) == (200, 200, True)


@pytest.mark.parametrize("name", ["nobody", "hidden", "visitor", "x" * 300])
def test_an_unknown_name_a_private_player_and_a_guest_get_the_same_404(client, name):
    UserFactory(username="hidden", is_private=True)
    UserFactory(username="visitor", guest=True)
    assert "There is no such player" in read(client.get(f"/players/{name}/"), 404).text


def test_query_counts_stay_flat_as_a_player_plays_on(client, player, clock):
    play(player, clock, "daily")
    before = count_queries(client, player.get_absolute_url())
    for _ in range(RECENT_ON_A_PROFILE):
        clock.advance(days=1)
        play(player, clock, "daily")
    assert count_queries(client, player.get_absolute_url()) == before
    assert len(tables(client, player)[1]) == RECENT_ON_A_PROFILE
