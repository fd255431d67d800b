"""Each figure on Stats leads to the games that it comes from."""

from tests.games.selectors.histories import blitz, practice, sprints
from tests.games.views.markup import read
from tests.playing import begin, find, finish


def links_of(client, label, query="mode=sprint10"):
    """Those of the figure with that label: its value's first, and then its notes'."""
    tiles = read(client.get(f"/stats/?{query}")).by_id("main").all("div")
    *_, tile = (one for one in tiles if [dt.text for dt in one.all("dt")] == [label])
    return [link["href"] for link in tile.all("a")]


def listed(client, url):
    return [link["href"] for link in read(client.get(url)).all("tbody")[0].all("a")][::-1]


def urls(games):
    return [game.get_absolute_url() for game in games]


def test_a_best_leads_to_its_game_and_the_mean_to_the_games_counted(signed_in, player, clock):
    games = sprints(player, clock, 15, 40, 20, *[30] * 8)

    assert links_of(signed_in, "Best", "mode=sprint10&last=10") == urls([games[2]])
    (mean,) = links_of(signed_in, "Mean", "mode=sprint10&last=10")
    assert listed(signed_in, mean) == urls(games[1:])


def test_of_equal_blitz_scores_the_best_is_the_one_that_ranks(signed_in, player, clock):
    games = [blitz(player, clock, 2, find_ms) for find_ms in (9000, 4000, 6000)]
    assert links_of(signed_in, "Best", "mode=blitz") == urls(games[1:2])


def test_an_average_leads_to_its_own_games_and_no_practice(signed_in, player, clock):
    games = sprints(player, clock, 90, 90, 20, 20, 20)
    practice(player, clock)
    games += sprints(player, clock, 20, 30, None, 95)

    current, finished = links_of(signed_in, "Average of 5")
    (best,) = links_of(signed_in, "Best average of 5")

    assert listed(signed_in, current) == urls(games[4:])
    assert listed(signed_in, finished) == urls(games[3:])
    assert listed(signed_in, best) == urls(games[2:7])


def test_the_fastest_find_leads_to_its_board(signed_in, player, clock):
    game = begin(player, "sprint10")
    for ms in (3000, 3000, 700):
        clock.advance(ms=ms)
        find(game)
    finish(game, clock, 3000)
    sprints(player, clock, 20)

    _, fastest = links_of(signed_in, "Time per find")

    assert fastest == f"/games/{game.uuid}/review/?turn=2"
    assert read(signed_in.get(fastest)).by_id("step")["data-turn"] == "2"


def test_the_streak_and_each_day_of_the_calendar_lead_to_their_games(signed_in, player, clock):
    games = []
    for gap in (2, 1, 1):
        games += sprints(player, clock, 20)
        clock.advance(days=gap)

    (streak,) = links_of(signed_in, "Day streak")
    calendar = read(signed_in.get("/stats/?mode=sprint10")).all("figure")[-1]

    assert listed(signed_in, streak) == urls(games[1:])
    days = [listed(signed_in, cell["data-url"]) for cell in calendar.all("rect")]
    assert days == [[url] for url in urls(games)]
