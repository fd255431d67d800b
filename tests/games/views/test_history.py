import pytest

from games.occasions import OCCASIONS
from games.services.lifecycle import new_game
from tests.factories import UserFactory
from tests.games.selectors.histories import SPRINT, blitz, practice, simulated, sprints
from tests.games.views.markup import read
from tests.playing import begin, play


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

    past = read(signed_in.get("/games/?page=4"), 404)
    assert past.by_id("past-the-end").text == "There is no page 4, so this is the last one."
    assert past.by_id("shown").text == "101 to 104 of 104"
    assert past.by_id("page-3")["aria-current"] == "page"
    assert signed_in.get("/games/?page=4", headers={"HX-Request": "true"}).status_code == 200


def test_an_empty_history_offers_a_game(client, db):
    page = read(client.get("/games/?mode=junior")).by_id("main")

    assert "No Junior games yet" in page.text
    assert "junior" in [field["value"] for field in page.all("input")]


def test_dates_include_both_ends_in_either_order_and_may_be_open(signed_in, player, clock):
    for seconds in (20, 30, 40):
        sprints(player, clock, seconds)
        clock.advance(days=1)
    begin(player)

    for query in ("from=2026-03-12&to=2026-03-13", "from=2026/3/13&to=+2026-03-12+"):
        assert results(signed_in, f"?{query}") == ["0:40.00", "0:30.00"]
    assert results(signed_in, "?from=2026-03-13&to=") == ["In progress", "0:40.00"]
    assert results(signed_in, "?to=2026-03-11") == ["0:20.00"]
    assert "None of your games fits" in read(signed_in.get("/games/?to=0001-01-01")).text


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("to", "2026-02-30", "year-month-day"), ("occasion", "party", "Choose one of free, ")],
)
def test_a_bad_filter_is_explained_beside_its_field(signed_in, name, value, words):
    page = read(signed_in.get("/games/", {"from": "2026-03-01", name: value}), 400)

    assert words in page.by_id(f"id_{name}_error").text
    assert page.by_id("id_from")["value"] == "2026-03-01"


def test_every_occasion_is_a_filter_with_a_name_of_its_own(signed_in, player, clock):
    sprints(player, clock, 20)
    play(player, clock, "daily", 3000)

    _, *options = read(signed_in.get("/games/")).by_id("id_occasion").all("option")

    assert [option["value"] for option in options] == list(OCCASIONS)
    assert len({option.text for option in options}) == len(options)
    assert results(signed_in, "?occasion=free") == ["0:20.00"]
    assert results(signed_in, "?occasion=daily") == ["0:18.00"]


def test_a_run_between_games_of_another_player_is_empty(signed_in, player, clock):
    other = UserFactory()
    (first,), _, (last,) = (sprints(who, clock, 20) for who in (other, player, other))

    page = read(signed_in.get("/games/", {"first": first.uuid, "last": last.uuid}))

    assert page.all("table") == []
