import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import MODES
from games.selectors import stats as selector
from tests.games.selectors.histories import blitz, practice, simulated, sprints
from tests.games.views.markup import read
from tests.playing import begin, find, finish, miss, play

URL = "/stats/?mode=sprint10"


def main(client, url=URL):
    return read(client.get(url)).by_id("main")


def figures(page):
    tiles = [tile for group in page.all("dl") for tile in group.all("div")]
    return {tile.all("dt")[0].text: [dd.text for dd in tile.all("dd")] for tile in tiles}


def test_with_no_mode_it_shows_classic_unless_only_others_were_played(signed_in, player, clock):
    def shown_after(mode):
        play(player, clock, mode)
        return signed_in.get("/stats/").context["mode"].key

    assert signed_in.get("/stats/").context["mode"].key == "classic"
    modes = ("junior", "sprint10", "classic", "junior")
    assert list(map(shown_after, modes)) == ["junior", "sprint10", "classic", "classic"]


def test_the_page_shows_the_figures_of_a_small_history(signed_in, player, clock):
    sprints(player, clock, 20, 70, None, 30, 20)

    assert figures(main(signed_in)) == {
        "Best": ["0:20.00"],
        "Mean": ["0:35.00"],
        "Median": ["0:25.00"],
        "Average of 5": ["0:40.00"],
        "Best average of 5": ["0:40.00"],
        "Games finished": ["4", "1 not finished"],
        "Accuracy": ["100%"],
        "Time per find": ["3.43 s", "Fastest 1.00 s"],
        "Time played": ["2:21"],
        "Day streak": ["1"],
    }


def test_with_two_games_unfinished_the_average_is_of_finished_games(signed_in, player, clock):
    sprints(player, clock, 20, 70, None, 30, 20, None)
    assert not [label for label in figures(main(signed_in)) if label.startswith("Average")]

    sprints(player, clock, 40)
    page = main(signed_in)
    assert figures(page)["Average of 5 finished"] == ["0:30.00", "2 restarts"]
    assert "Void" not in page.text


@pytest.mark.parametrize(
    ("latest", "verdict"),
    [
        ((), "Play a few more games to see which way you are going."),
        (
            (20, 21, 22, 23, 24),
            "You are getting faster That is 1:18.00 better than the 5 games before, "
            "which averaged 1:40.00.",
        ),
        (
            (111, 112, 113, 114, 115),
            "You have slowed down lately That is 13.00 s behind the 5 games before, "
            "which averaged 1:40.00.",
        ),
        (
            (70, 75, 80, 108, 120),
            "No clear change The 5 games before averaged 1:40.00. The difference could be luck.",
        ),
    ],
)
def test_the_page_leads_with_the_way_that_the_player_is_going(
    signed_in, player, clock, latest, verdict
):
    sprints(player, clock, 90, 95, 100, 105, 110, *latest)
    assert main(signed_in).by_id("direction").text == verdict


def test_a_blitz_record_can_be_won_by_an_earlier_last_find(signed_in, player, clock):
    games = [blitz(player, clock, *one) for one in ((2, 9000), (2, 4000), (2, 4000), (5, 9000))]

    rows = main(signed_in, "/stats/?mode=blitz").by_id("records").all("tr", "data-game")

    assert [(row["data-game"], row.all("td")[2].text) for row in rows] == [
        (str(games[3].uuid), "3 sets"),
        (str(games[1].uuid), "10.00 s"),
        (str(games[0].uuid), "First result"),
    ]


@pytest.mark.parametrize(
    ("query", "finished"),
    [
        ("from=2026-03-12&to=2026-03-12", "2"),
        ("from=2026/03/13&to=2026-03-12&last=10", "3"),
        ("to=2026-03-11", "1"),
        ("from=0001-01-01&to=9999-12-31", "4"),
        ("from=&to=", "4"),
    ],
)
def test_the_range_can_be_days(signed_in, player, clock, query, finished):
    for lengths in ((20,), (30, 40), (50,)):
        sprints(player, clock, *lengths)
        clock.advance(days=1)
    assert figures(main(signed_in, f"{URL}&{query}"))["Games finished"] == [finished]


@pytest.mark.parametrize("query", ["from=2026-04-01", "to=0001-01-01", "from=9999-12-31"])
def test_days_without_a_game_say_so_and_keep_the_records(signed_in, player, clock, query):
    sprints(player, clock, 20)

    page = main(signed_in, f"{URL}&{query}")

    assert "No game of yours counts on these days" in page.by_id("results").text
    assert "0:20.00" in page.by_id("records").text


@pytest.mark.parametrize("day", ["2026-02-30", "yesterday", "03/04/2026"])
def test_a_day_that_cannot_be_read_is_refused_beside_its_field(signed_in, player, clock, day):
    sprints(player, clock, 20)

    panel = read(signed_in.get(f"{URL}&to={day}"), 400).by_id("results")

    assert "To Give a date as year-month-day" in panel.text
    assert not panel.all("dl")


def test_a_window_without_a_result_still_leads_to_the_older_ones(signed_in, player, clock):
    sprints(player, clock, 20, *[None] * 10)

    page = main(signed_in, f"{URL}&last=10")

    assert "Best" not in figures(page)
    assert figures(page)["Games finished"] == ["0", "10 not finished"]
    assert "0:20.00" in page.by_id("records").text
    assert "?mode=sprint10&last=all" in [link["href"] for link in page.all("a")]


def test_an_overdue_blitz_is_settled_and_shown_in_finds(signed_in, player, clock):
    blitz(player, clock, 3)
    find(begin(player, "blitz"))
    clock.advance(minutes=4)

    shown = figures(main(signed_in, "/stats/?mode=blitz"))

    assert (shown["Best"], shown["Mean"]) == (["3 sets"], ["2 sets"])


def test_only_the_first_attempt_at_each_daily_counts(signed_in, player, clock):
    for find_ms in (5000, 3000):
        clock.advance(days=1)
        play(player, clock, "daily", find_ms)
        play(player, clock, "daily", 1000)

    shown = figures(main(signed_in, "/stats/?mode=daily"))

    assert (shown["Best"], shown["Mean"], shown["Day streak"]) == (["0:18.00"], ["0:24.00"], ["2"])


def test_a_visitor_with_no_games_is_told_what_to_do(client, db):
    page = main(client, "/stats/?mode=ultra")

    assert "Finish a game of Ultra to see your best" in page.text
    assert [button.text for button in page.all("button")] == ["Play Ultra"]
    assert not page.all("dl")


def test_one_game_shows_its_figures_and_asks_for_another(signed_in, player, clock):
    sprints(player, clock, 20)

    page = main(signed_in)

    assert figures(page)["Best"] == ["0:20.00"]
    assert "Finish five games of Sprint 10" in page.text


@pytest.mark.parametrize("after_a_find", [False, True])
def test_only_practice_explains_why_nothing_counts(signed_in, player, clock, after_a_find):
    practice(player, clock, after_a_find=after_a_find)

    page = main(signed_in)

    assert "Practice games do not count here" in page.text
    assert list(figures(page)) == ["Day streak"]


def test_a_held_game_is_accounted_for(signed_in, player, clock):
    sprints(player, clock, 5)
    assert "1 game is held for review" in main(signed_in).text


@pytest.mark.parametrize("mode", [key for key in MODES if key != "daily"])
def test_each_chart_has_a_table_row_for_each_mark(signed_in, player, clock, mode):
    simulated(player, 4, mode)

    page = main(signed_in, f"/stats/?mode={mode}")

    marks = [len(figure.all(having="data-value")) for figure in page.all("figure")]
    tables = [one for one in page.all("details") if one.text.startswith("Show as a table")]
    rows = [len(details.all("tbody")[0].all("tr")) for details in tables]
    assert marks == rows
    assert marks[:2] == [player.games.ranked().count(), 16]


def test_the_page_says_when_it_leaves_older_finds_out(signed_in, player, clock, monkeypatch):
    sprints(player, clock, 20, 20)
    assert "the last 500 of" not in main(signed_in).text

    monkeypatch.setattr(selector, "MOST_GAMES_FOR_FINDS", 1)
    assert "the last 500 of" in main(signed_in).text


@pytest.mark.parametrize(
    "url",
    [
        URL,
        f"{URL}&last=all",
        f"{URL}&from=2000-01-01",
        "/games/",
        "/stats/games.csv",
        "/stats/finds.csv",
    ],
)
def test_queries_stay_flat_as_games_grow(signed_in, player, clock, url):
    counts = []
    for games in (3, 40):
        simulated(player, games)
        with CaptureQueriesContext(connection) as queries:
            response = signed_in.get(url)
            response.getvalue()
        assert response.status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_result_marks_a_new_best_and_compares_with_recent_form(signed_in, player, clock):
    games = sprints(player, clock, 30, 40, 20)

    first, slower, best = (main(signed_in, game.get_absolute_url()).text for game in games)

    assert "Your first personal best" in first
    assert "personal best" not in slower
    assert "10.00 s slower than your previous game" in slower
    assert "New personal best" in best
    assert "15.00 s faster than the mean of your previous 2 games" in best


def test_the_result_that_earns_a_level_says_so_and_stats_names_the_next(signed_in, player, clock):
    games = sprints(player, clock, *[70] * 10, None, 75, 75)

    verdicts = [main(signed_in, game.get_absolute_url()).text for game in games[-3:]]

    assert ["You reached level 6!" in text for text in verdicts] == [False, True, False]
    assert main(signed_in).by_id("level").text == (
        "Level 6 of 10 For level 7, bring your average of 12 under 1:00. You are 11.00 s away."
    )


def test_the_games_that_set_no_result_are_counted_by_kind(signed_in, player, clock):
    sprints(player, clock, 20, None, None)
    practice(player, clock, after_a_find=True)

    assert figures(main(signed_in))["Games finished"] == [
        "1",
        "2 not finished",
        "1 turned practice",
    ]


@pytest.mark.parametrize(
    ("query", "label"), [("", "Last 100"), ("&last=10", "Last 10"), ("&last=all", "All games")]
)
def test_the_chosen_window_is_marked(signed_in, player, clock, query, label):
    sprints(player, clock, 20)

    _, windows = main(signed_in, URL + query).all("nav")

    assert [link.text for link in windows.all("a", "aria-current")] == [label]


def test_held_games_are_counted_with_a_link_to_them(signed_in, player, clock):
    sprints(player, clock, 5, 5)

    note, advice, *_ = main(signed_in).all("p")

    assert note.text.startswith("2 games are held for review")
    assert [link["href"] for link in note.all("a")] == ["/games/?mode=sprint10"]
    assert advice.text == "Your held games are kept. Meanwhile, play another."


@pytest.mark.parametrize("misses", [0, 1])
def test_a_blitz_with_no_find_is_neither_practice_nor_finished(signed_in, player, clock, misses):
    game = begin(player, "blitz")
    if misses:
        miss(game)
    finish(game, clock, 180_000)

    page = main(signed_in, "/stats/?mode=blitz")

    assert "ractice" not in page.text
    assert "Activity" not in page.text
    if misses:
        assert figures(page)["Games finished"] == ["0", "1 not finished"]
        assert "Day streak" not in figures(page)
        assert "find a set and play until time runs out" in page.text
