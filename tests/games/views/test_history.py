from games.services.lifecycle import new_game
from tests.factories import UserFactory
from tests.games.selectors.histories import SPRINT, blitz, practice, simulated, sprints
from tests.games.views.markup import read
from tests.playing import begin


def results(client, query=""):
    rows = read(client.get(f"/games/{query}")).all("tbody")[0].all("tr")
    return [row.all("td")[1].text for row in rows]


def test_the_history_lists_ones_own_games_newest_first_with_their_flags(signed_in, player, clock):
    sprints(UserFactory(), clock, 99)
    sprints(player, clock, 20, None, 5)
    practice(player, clock)
    begin(player)
    new_game(player, SPRINT)

    assert results(signed_in) == [
        "In progress",
        "0:10.00 Practice",
        "0:05.00 Held",
        "Did not finish",
        "0:20.00",
    ]


def test_best_first_follows_each_modes_ranking_and_puts_unfinished_last(signed_in, player, clock):
    sprints(player, clock, 30, None, 20, 40)
    for finds in (2, 4, 3):
        blitz(player, clock, finds)
    by_time, by_finds = ["0:20.00", "0:30.00", "0:40.00"], ["4 sets", "3 sets", "2 sets"]

    assert results(signed_in, "?mode=sprint10&sort=result") == [*by_time, "Did not finish"]
    assert results(signed_in, "?mode=blitz&sort=result") == by_finds
    assert results(signed_in, "?sort=result") == [*by_finds, *by_time, "Did not finish"]


def test_following_next_reaches_every_game_once_and_keeps_the_filter(signed_in, player, clock):
    simulated(player, 103)
    blitz(player, clock, 1)

    seen, queries = [], ["?mode=sprint10&sort=result"]
    for query in queries:
        page = read(signed_in.get(f"/games/{query}"))
        seen += [link["href"] for link in page.all("tbody")[0].all("a")]
        queries += [link["href"] for link in page.all("a") if link.text == "Next"]

    assert queries[-1] == "?mode=sprint10&sort=result&page=3"
    games = player.games.filter(mode=SPRINT.key)
    assert sorted(seen) == sorted(game.get_absolute_url() for game in games)
    assert signed_in.get("/games/?page=4").status_code == 404


def test_an_empty_history_offers_a_game(client, db):
    page = read(client.get("/games/?mode=junior")).by_id("main")

    assert "No Junior games yet" in page.text
    assert "junior" in [field["value"] for field in page.all("input")]
