from datetime import UTC, datetime

import pytest

from accounts.players import GUEST_KEY
from games.engine import MODES
from games.models import Game
from games.selectors import leaderboards
from games.services.lifecycle import new_game, start_game
from tests.factories import UserFactory
from tests.games.admin.support import count_queries
from tests.games.services.support import hint
from tests.games.views.markup import has_site_look, read
from tests.playing import abandon, begin, find, finish, miss, play

URL = "/leaderboards/"

pytestmark = pytest.mark.usefixtures("db", "clock")


def board(client, query="mode=sprint10"):
    return read(client.get(f"{URL}?{query}")).by_id("leaderboard")


def rows(page, part="standings"):
    """The rank, name and result of each."""
    section = page.by_id(part)
    return [
        (int(row.all("td")[0].text), *(link.text for link in row.all("a")))
        for row in (section.all("tr") if section else ())
    ]


def names(client, query="mode=sprint10"):
    return [name for _, name, _ in rows(board(client, query))]


def note(page):
    return " ".join(one.text for one in page.all("p", "class") if one["class"] == "note")


def sprint(name, clock, find_ms=2000):
    return play(UserFactory(username=name), clock, "sprint10", find_ms)


@pytest.mark.sample("classic", "daily", "memory", "ultrachain")
@pytest.mark.parametrize("mode", MODES)
def test_a_finished_game_is_at_once_on_each_board_of_its_own_mode(client, player, clock, mode):
    play(player, clock, mode, 30_000)
    for period in ("day", "week", "all"):
        assert names(client, f"mode={mode}&period={period}") == [player.username]
    assert [other for other in MODES if names(client, f"mode={other}")] == [mode]


def test_a_player_has_one_row_which_links_to_their_profile_and_best_review(client, clock):
    best = sprint("ada", clock, 1000)
    play(best.player, clock, "sprint10", 1200)
    sprint("bea", clock, 1500)
    page = board(client)
    assert rows(page) == [(1, "ada", "0:10.00"), (2, "bea", "0:15.00")]
    links = [link["href"] for link in page.all("tbody")[0].all("a")[:2]]
    assert links == ["/players/ada/", f"/games/{best.uuid}/review/"]
    assert [client.get(link).status_code for link in links] == [200, 200]


@pytest.mark.parametrize(
    ("zone", "monday"),
    [
        ("UTC", datetime(2026, 3, 16, tzinfo=UTC)),
        ("Asia/Kolkata", datetime(2026, 3, 15, 18, 30, tzinfo=UTC)),
    ],
)
def test_days_and_weeks_turn_at_the_sites_midnight_on_monday(client, clock, settings, zone, monday):
    def boards():
        return [names(client, f"mode=sprint10&period={one}") for one in ("day", "week", "all")]

    settings.TIME_ZONE = zone
    clock.move_to(monday)
    clock.advance(ms=-10_001)
    sprint("sunday", clock, 1000)
    assert boards() == [["sunday"]] * 3
    sprint("monday", clock)
    assert boards() == [["monday"], ["monday"], ["sunday", "monday"]]
    clock.advance(days=6, hours=23)
    assert boards() == [[], ["monday"], ["sunday", "monday"]]
    clock.advance(hours=1)
    assert boards() == [[], [], ["sunday", "monday"]]


@pytest.mark.parametrize("at_the_same_instant", [False, True])
def test_a_tie_goes_to_the_earlier_game(signed_in, player, clock, at_the_same_instant):
    zoe = UserFactory(username="zoe")
    if at_the_same_instant:
        earlier, later = begin(zoe, "sprint10"), begin(player, "sprint10")
        finish(later, clock, 2300)
        finish(earlier, clock, 0)
    else:
        later = new_game(player, MODES["sprint10"])
        play(zoe, clock, "sprint10", 2300)
        finish(start_game(player, later.uuid).game, clock, 2300)
    page = board(signed_in)
    assert rows(page) == [(1, "zoe", "0:23.00"), (2, player.username, "0:23.00")]
    assert [row.text[0] for row in page.all("tr", "class")] == ["2"]


def test_a_miss_counts_towards_the_time(client, player, clock):
    game = begin(player, "sprint10")
    miss(game)
    finish(game, clock, 1000)
    sprint("careful", clock, 1200)
    assert names(client) == ["careful", player.username]


def test_blitz_ranks_by_finds_and_then_by_the_earlier_last_find(client, clock):
    for name, finds, find_ms in (("few", 1, 1000), ("late", 2, 9000), ("early", 2, 5000)):
        game = begin(UserFactory(username=name), "blitz")
        for _ in range(finds):
            clock.advance(ms=find_ms)
            find(game)
    assert names(client, "mode=blitz") == []
    clock.advance(minutes=3)
    expected = [(1, "early", "2 sets"), (2, "late", "2 sets"), (3, "few", "1 set")]
    assert rows(board(client, "mode=blitz")) == expected


def test_each_daily_has_its_own_board_of_first_attempts(client, clock):
    first = play(UserFactory(username="ada"), clock, "daily", 3000)
    play(first.player, clock, "daily", 1000)
    clock.advance(days=1)
    bea = play(UserFactory(username="bea"), clock, "daily").player
    finish(begin(bea, "daily", first.daily_date), clock)
    today = board(client, "mode=daily&period=all")
    assert rows(today) == [(1, "bea", "0:12.00")]
    assert today.by_id("later") is None
    yesterday = board(client, today.by_id("earlier")["href"][1:])
    assert rows(yesterday) == [(1, "ada", "0:18.00")]
    assert "Daily · 11 Mar 2026" in yesterday.text


def test_an_empty_board_offers_a_game_and_a_past_daily_is_called_practice(client):
    assert "No one is on this board yet. Play Sprint 10" in board(client).text
    past = board(client, "mode=daily&date=2026-01-01")
    assert "No one is on this board. Play it as practice" in past.text
    assert past.by_id("earlier") is None


def test_your_own_row_shows_when_it_is_on_another_page(signed_in, player, clock, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 2)
    for name in "abcd":
        sprint(name, clock, 1000)
    play(player, clock, "sprint10")
    own = [(5, player.username, "0:20.00")]
    first = board(signed_in)
    second = board(signed_in, first.by_id("next-page")["href"][1:])
    last = board(signed_in, second.by_id("next-page")["href"][1:])
    assert [row[:2] for row in rows(first) + rows(second)] == list(enumerate("abcd", 1))
    assert rows(first, "own-row") == rows(second, "own-row") == rows(last) == own
    assert (rows(last, "own-row"), last.by_id("next-page"), note(last)) == ([], None, "")


def test_a_guest_is_told_to_sign_up_even_with_a_held_game(client, clock):
    guest, session = UserFactory(guest=True), client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    for find_ms in (100, 2000):
        play(guest, clock, "sprint10", find_ms)
    assert names(client) == []
    assert "Guests are not ranked" in note(board(client))


def test_a_private_player_is_told_so_even_with_a_held_game(client, clock):
    player = UserFactory(is_private=True)
    client.force_login(player)
    for find_ms in (100, 2000):
        play(player, clock, "sprint10", find_ms)
    assert names(client) == []
    assert "because you are private" in note(board(client))


def test_a_held_game_is_named_only_on_the_boards_that_it_would_join(signed_in, player, clock):
    play(player, clock, "sprint10", 100)
    clock.advance(days=1)
    assert names(signed_in) == []
    assert "held for review" in note(board(signed_in, "mode=sprint10&period=week"))
    assert "you have no Sprint 10 result" in note(board(signed_in, "mode=sprint10&period=day"))
    assert "you have no Classic result" in note(board(signed_in, ""))


def test_practice_unfinished_and_voided_games_give_no_rank(signed_in, player, clock):
    abandon(begin(player, "sprint10"))
    practice = begin(player, "sprint10")
    hint(practice)
    finish(practice, clock)
    Game.objects.filter(pk=play(player, clock, "sprint10", 100).pk).update(void=True)
    assert names(signed_in) == []
    assert "Practice, unfinished and voided games do not count" in note(board(signed_in))
    assert "Only a first attempt counts" in note(board(signed_in, "mode=daily"))


def test_the_result_page_gives_each_rank_and_links_to_its_board(signed_in, player, clock):
    sprint("last-week", clock, 1000)
    clock.advance(days=6)
    sprint("yesterday", clock, 1000)
    clock.advance(days=1)
    game = play(player, clock, "sprint10")
    links = read(signed_in.get(game.get_absolute_url())).by_id("result").all("ul")[0].all("a")
    assert [link.text for link in links] == [
        "#1 of 1 Today",
        "#2 of 2 This week",
        "#3 of 3 All time",
    ]
    for rank, link in enumerate(links, 1):
        assert rows(read(signed_in.get(link["href"])))[-1][:2] == (rank, player.username)


@pytest.mark.parametrize(
    ("mode", "find_ms", "limit"), [("sprint10", 690, "0.70"), ("junior", 340, "0.35")]
)
def test_a_held_game_shows_its_player_the_reason_and_no_rank(
    signed_in, player, clock, mode, find_ms, limit
):
    game = play(player, clock, mode, find_ms)
    text = read(signed_in.get(game.get_absolute_url())).by_id("result").text
    assert f"held for review: it averaged {find_ms / 1000} s a find" in text
    assert f"under {limit} s" in text
    assert "#1" not in text


def test_htmx_gets_the_fragment_that_the_page_includes(client, clock):
    sprint("ada", clock)
    response = client.get(f"{URL}?mode=sprint10", headers={"HX-Request": "true"})
    assert read(response).text == board(client).text
    assert "HX-Request" in response["Vary"]


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("mode=poker", 400, "There is no mode"),
        ("period=year", 400, "Choose one of day, week, all"),
        ("mode=daily&date=soon", 400, "year-month-day"),
        ("mode=daily&date=2026-02-30", 400, "year-month-day"),
        ("mode=daily&date=2026-03-12", 400, "There is a Daily for each day"),
        ("mode=daily&date=0001-01-01", 400, "There is a Daily for each day"),
        ("mode=classic&date=2026-03-11", 400, "takes no date"),
        ("page=0", 400, "page:"),
        ("page=x", 400, "page:"),
        (f"page={10**30}", 400, "page:"),
        ("page=2", 404, "There is no page 2"),
        ("mode=%00", 400, "NUL"),
    ],
)
def test_a_bad_parameter_is_named(client, query, status, words):
    page = read(client.get(f"{URL}?{query}"), status)
    assert words in page.text
    assert has_site_look(page)


def test_query_counts_stay_flat_as_the_board_fills(signed_in, player, clock):
    play(player, clock, "daily")
    before = count_queries(signed_in, f"{URL}?mode=daily")
    for other in UserFactory.create_batch(6):
        play(other, clock, "daily", 1000)
    assert count_queries(signed_in, f"{URL}?mode=daily") == before


def test_a_rank_leads_to_its_row_on_its_page(signed_in, player, clock, monkeypatch):
    monkeypatch.setattr("games.selectors.leaderboards.PAGE_SIZE", 2)
    for other in UserFactory.create_batch(2):
        play(other, clock, "daily", 1000)
    game = play(player, clock, "daily", 2000)

    for url in (game.get_absolute_url(), player.get_absolute_url(), "/daily/"):
        (rank,) = (link for link in read(signed_in.get(url)).all("a") if "#3" in link.text)
        address, _, anchor = rank["href"].partition("#")
        row = read(signed_in.get(address)).by_id("standings").by_id(anchor)
        assert row.text.startswith(f"3 {player.username}")
