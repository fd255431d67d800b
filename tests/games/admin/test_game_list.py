from urllib.parse import urlsplit

import pytest
from django.contrib.admin.models import LogEntry

from games.models import Board, Game
from games.services import moderation
from tests.factories import UserFactory
from tests.games.admin.support import GAMES, PLAYERS, act, count_queries, page_of, staff_with
from tests.games.services.support import hint, stored_rows
from tests.playing import abandon, begin, finish, play


def listed(client, query):
    return set(client.get(GAMES + query).context["cl"].result_list)


def follow_link(client, url, text):
    html = client.get(url).text
    start = html.rindex("<a ", 0, html.index(f"{text}</a>"))
    link = urlsplit(html[start:].split('href="')[1].split('"')[0].replace("&amp;", "&"))
    return listed(client, f"?{link.query}")


def test_games_are_found_by_player_id_or_link(site):
    game, _ = begin(UserFactory(username="Marigold")), begin(UserFactory())
    link = f"https://example.org{game.get_absolute_url()}review/"
    for term in ("RIGO", game.uuid, game.uuid.hex.upper(), str(game.uuid)[:8], link):
        assert listed(site, f"?q={term}") == {game}, term
    assert listed(site, f"?player={game.player_id}") == {game}
    assert listed(site, "?q=%25") == listed(site, "?q=nobody") == set()


def test_games_are_filtered_by_mode_status_date_practice_and_held(site, player, clock):
    old = abandon(begin(player, "junior"))
    clock.advance(days=2)
    held, practice = play(player, clock, "sprint10", 100), begin(player)
    hint(practice)
    assert listed(site, "?mode__exact=junior") == {old}
    assert listed(site, "?status__exact=running") == {practice}
    assert listed(site, "?practice__exact=1") == {practice}
    assert listed(site, "?held__exact=1") == {held}
    assert follow_link(site, GAMES, "Today") == {held, practice}


def test_games_are_filtered_by_occasion(site, player):
    free, daily = begin(player), begin(player, "daily")
    assert follow_link(site, GAMES, ">Free") == {free}
    assert follow_link(site, GAMES, 'occasion=daily">Daily') == {daily}
    assert listed(site, "?occasion=unknown") == set()


def test_an_overdue_blitz_is_listed_as_finished(site, player, clock):
    game = begin(player, "blitz")
    clock.advance(minutes=4)
    assert listed(site, "?status__exact=finished") == {game}


def test_the_front_page_leads_to_the_games_that_await_review(site, boss, player, clock):
    assert "No held games to review" in site.get("/admin/").text
    held, voided, _ = (
        play(player, clock, "daily", 100),
        *(play(player, clock, "sprint10", ms) for ms in (100, 2000)),
    )
    moderation.void(Game.objects.filter(pk=voided.pk), boss, "A script")
    assert follow_link(site, "/admin/", "1 held game to review") == {held}
    assert "to review" not in staff_with("view_user")[1].get("/admin/").text


@pytest.mark.parametrize("count", [1, 3])
def test_each_ruling_asks_why_and_is_logged_for_each_game(site, boss, clock, count):
    games = [play(UserFactory(), clock, "daily", 100) for _ in range(count)]
    for action, word, ranked in (
        ("approve", "Approved", count),
        ("void", "Voided", 0),
        ("restore", "Restored", count),
    ):
        before = stored_rows()
        asking = act(site, action, games, index=0).text
        assert all(f"{game}, by {game.player}" in asking for game in games)
        assert "This field is required" in act(site, action, games, reason=" ").text
        assert stored_rows() == before

        assert f"done for {count} game" in act(site, action, games, reason="<Seen>").text
        assert Game.objects.ranked().filter(bests__period="day").count() == ranked
        entries = LogEntry.objects.filter(user=boss, change_message=f"{word}: <Seen>")
        assert {entry.get_edited_object() for entry in entries} == set(games)
        for view in ("change", "history"):
            assert f"{word}: &lt;Seen&gt;" in site.get(page_of(games[0], view)).text


def test_a_ruling_on_all_that_match_keeps_to_the_filter(site, player, clock):
    chosen = [play(player, clock, "sprint10") for _ in range(2)]
    play(player, clock, "daily")
    act(site, "void", chosen[:1], "?mode__exact=sprint10", select_across=1, reason="A script")
    assert set(Game.objects.filter(void=True)) == set(chosen)


def test_a_ruling_says_when_it_did_not_apply_to_every_game(site, player, clock):
    games = [play(player, clock, "daily"), begin(player)]
    assert "applied to 1 of 2 games" in act(site, "void", games, reason="A script").text


def test_deleting_one_game_or_many_hands_over_to_the_next_best(site, player, clock):
    first, second, third = (play(player, clock, "sprint10", ms) for ms in (1000, 2000, 3000))
    site.post(page_of(first, "delete"), {"post": "yes"})
    assert {best.game for best in player.bests.all()} == {second}
    act(site, "delete_selected", [second], post="yes")
    assert {best.game for best in player.bests.all()} == {third}
    assert {board.game for board in Board.objects.all()} == {third}


@pytest.mark.parametrize(
    "url",
    [
        f"{GAMES}?deck__startswith=0000",
        f"{GAMES}?deck__regex=^0",
        f"{GAMES}?seed__gt=0",
        f"{GAMES}?boards__sets__contains=0000",
        f"{GAMES}?finds__cards__contains=0000",
        f"{GAMES}?player__games__deck__gt=1",
        f"{GAMES}?player__password__startswith=a",
        f"{GAMES}?_to_field=seed",
        f"{GAMES}1/change/?_to_field=seed",
        f"{PLAYERS}?games__deck__startswith=0000",
        f"{PLAYERS}?games__boards__sets__contains=0000",
        f"{PLAYERS}?bests__game__seed__gt=0",
        f"{PLAYERS}?password__startswith=a",
        "/admin/auth/group/?user__games__deck__startswith=0000",
    ],
)
def test_no_filter_asks_about_a_secret(site, url):
    assert site.get(url).status_code == 400


@pytest.mark.parametrize(
    "query",
    [
        f"?p={10**30}",
        "?o=99",
        f"{10**30}/change/",
        "x/change/",
    ],
)
def test_a_mistyped_address_leads_back_to_a_page(site, player, query):
    begin(player)
    assert site.get(GAMES + query, follow=True).status_code == 200


def test_a_malformed_date_filter_is_refused_by_name(site):
    response = site.get(f"{GAMES}?started_at__gte=x")
    assert response.status_code == 400
    assert "started_at__gte is malformed" in response.text


def test_a_player_key_too_large_for_the_database_is_refused(site):
    assert site.get(f"{GAMES}?player={10**30}").status_code == 400


def test_query_counts_stay_flat_as_games_and_players_grow(site, boss, player, clock):
    def add_games(count):
        for _ in range(count):
            finish(begin(UserFactory(), "daily"), clock, 100)
        moderation.void(Game.objects.filter(pk=begin(player).pk - 1), boss, "A script")

    urls = (
        "/admin/",
        GAMES,
        f"{GAMES}?held__exact=1",
        f"{GAMES}?q=player",
        PLAYERS,
        page_of(player),
    )
    add_games(1)
    before = [count_queries(site, url) for url in urls]
    add_games(6)
    assert [count_queries(site, url) for url in urls] == before
