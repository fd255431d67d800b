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
    tiles = page.all("dl")[0].all("div")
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
        "Average of 5": ["0:40.00", "Last 4 finished: 0:35.00", "1 restart", "Best 0:40.00"],
        "Average of 12": ["\N{EN DASH}", "Needs 12 games"],
        "Games finished": ["4", "1 not finished"],
        "Accuracy": ["100%"],
        "Time per find": ["3.43 s", "Fastest 1.00 s"],
        "Time played": ["2:21"],
        "Day streak": ["1"],
    }

    sprints(player, clock, None)
    void = ["Void", "Last 4 finished: 0:35.00", "2 restarts", "Best 0:40.00"]
    assert figures(main(signed_in))["Average of 5"] == void


def test_a_window_without_a_result_still_leads_to_the_older_ones(signed_in, player, clock):
    sprints(player, clock, 20, *[None] * 10)

    page = main(signed_in, f"{URL}&last=10")

    assert figures(page)["Best"] == ["\N{EN DASH}", "All time 0:20.00"]
    assert "None of these games was finished" in page.text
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
    assert "Finish another Sprint 10 game" in page.text


@pytest.mark.parametrize("after_a_find", [False, True])
def test_only_practice_explains_why_nothing_counts(signed_in, player, clock, after_a_find):
    practice(player, clock, after_a_find=after_a_find)

    page = main(signed_in)

    assert "Practice games do not count here" in page.text
    assert [heading.text for heading in page.all("h2")] == ["Activity"]


def test_a_held_game_is_accounted_for(signed_in, player, clock):
    sprints(player, clock, 5)
    assert "1 game is held for review" in main(signed_in).text


@pytest.mark.parametrize("mode", [key for key in MODES if key != "daily"])
def test_each_chart_has_a_table_row_for_each_mark(signed_in, player, clock, mode):
    simulated(player, 4, mode)

    page = main(signed_in, f"/stats/?mode={mode}")

    marks = [len(figure.all(having="data-value")) for figure in page.all("figure")]
    rows = [len(details.all("tbody")[0].all("tr")) for details in page.all("details")]
    assert marks == rows
    assert marks[:2] == [player.games.ranked().count(), 16]


def test_the_page_says_when_it_leaves_older_finds_out(signed_in, player, clock, monkeypatch):
    sprints(player, clock, 20, 20)
    assert "your last 500 games" not in main(signed_in).text

    monkeypatch.setattr(selector, "MOST_GAMES_FOR_FINDS", 1)
    assert main(signed_in).text.count("your last 500 games") == 2


def test_the_kinds_of_set_are_described_and_the_verdict_is_left_to_the_coach(
    signed_in, player, clock
):
    (game,) = sprints(player, clock, 20)

    panel = main(signed_in).by_id("set-kinds")

    assert [table.all("th")[0].text for table in panel.all("table")] == [
        "Features that differ",
        "Feature by feature",
    ]
    pages = {link["href"].partition("?")[0] for link in panel.all("a")}
    assert pages == {"/train/", f"/games/{game.uuid}/review/"}


@pytest.mark.parametrize(
    "url", [URL, f"{URL}&last=all", "/games/", "/stats/games.csv", "/stats/finds.csv"]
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


def test_the_games_that_set_no_result_are_counted_by_kind(signed_in, player, clock):
    sprints(player, clock, 20, None, None)
    practice(player, clock, after_a_find=True)

    assert figures(main(signed_in))["Games finished"] == ["1", "2 not finished, 1 turned practice"]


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
        assert figures(page)["Day streak"] == ["0"]
        assert "find a set and play until time runs out" in page.text
