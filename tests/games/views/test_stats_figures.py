"""Everything on Stats, against a plain calculation from the rows."""

from collections import Counter
from datetime import timedelta
from statistics import fmean, median

import pytest
from django.utils import timezone

from games.engine import MODES
from games.presenters import dates, wording
from games.selectors.levels import goals
from tests.games.selectors.histories import simulated
from tests.games.views.test_stats import figures, main


@pytest.fixture(params=["sprint10", "blitz"])
def mode(request, player, clock):
    """In it, the player has games of every kind."""
    simulated(player, 150, request.param)
    keys = list(player.games.values_list("pk", flat=True))
    for step, changes in (
        (11, {"status": "abandoned", "time_ms": None, "score": None}),
        (17, {"practice": True, "practice_after_claim": True}),
        (19, {"practice": True, "practice_after_claim": False}),
        (23, {"practice": True, "practice_after_claim": False, "occasion": "relaxed"}),
        (29, {"held": True}),
        (31, {"void": True}),
    ):
        player.games.filter(pk__in=keys[step::step]).update(**changes)
    return MODES[request.param]


def counts(game):
    is_practice_throughout = game.practice and not game.practice_after_claim
    return game.turn + game.miss_count and not (game.held or game.void or is_practice_throughout)


def result(game):
    if game.status != "finished" or game.practice or not game.turn:
        return None
    return game.turn if game.mode == "blitz" else game.time_ms


def average(games, mode):
    results = sorted(filter(None, map(result, games)), reverse=mode.key == "blitz")
    return fmean(results[1 : len(games) - 1]) if len(results) >= len(games) - 1 else None


def best_average(games, size, mode):
    runs = (games[start : start + size] for start in range(len(games) - size + 1))
    return mode.best_of(filter(None, (average(run, mode) for run in runs)))


def figures_of(games, mode):
    results = list(filter(None, map(result, games)))
    unaided = [game for game in games if not game.practice]
    find_times = [find.find_ms for game in unaided for find in game.finds.all()]
    claims = len(find_times) + sum(game.miss_count for game in unaided)
    in_units = {
        "Best": mode.best_of(results),
        "Mean": fmean(results),
        "Median": median(results),
        "Best average of 5": best_average(games, 5, mode),
        "Best average of 12": best_average(games, 12, mode),
    }
    others = {
        "not finished": len(unaided) - len(results),
        "turned practice": len(games) - len(unaided),
    }
    return {label: [wording.figure(one, mode)] for label, one in in_units.items() if one} | {
        "Games finished": [str(len(results)), *(f"{n} {kind}" for kind, n in others.items() if n)],
        "Time per find": [seconds(fmean(find_times)), f"Fastest {seconds(min(find_times))}"],
        "Accuracy": [f"{round(100 * len(find_times) / claims, 1):g}%"],
        "Time played": [wording.clock(sum(game.last_move_ms for game in unaided))],
    }


def seconds(ms):
    return " ".join(wording.seconds(ms).split())


def check_range(panel, games, mode):
    assert figures(panel) == figures_of(games, mode)
    finished = [game for game in reversed(games) if result(game)]
    chart, find_times = (table.all("tr") for table in panel.all("tbody"))
    if len(finished) <= 100:
        dots = [row.all("td")[1].text for row in chart]
        assert dots == [wording.figure(result(game), mode) for game in finished]
    finds = sum(int(row.all("td")[1].text) for row in find_times)
    assert finds == sum(game.turn for game in finished)


def check_averages(page, games, mode):
    shown, finished = figures(page.by_id("standing")), [game for game in games if result(game)]
    for size in (5, 12):
        if strict := average(games[:size], mode):
            assert shown[f"Average of {size}"][0] == wording.figure(strict, mode)
        else:
            lenient = average(finished[:size], mode)
            assert shown[f"Average of {size} finished"][0] == wording.figure(lenient, mode)
    earlier = games[12 if average(games[:12], mode) else games.index(finished[11]) + 1 :]
    before = average(earlier[:12], mode) or average(list(filter(result, earlier))[:12], mode)
    assert f"averaged {wording.figure(before, mode)}." in page.by_id("direction").text


def check_level(panel, games, mode):
    best, now = best_average(games, 12, mode), average(games[:12], mode)
    ahead = [goal for goal in goals(mode) if (best < goal) == (mode.key == "blitz")]
    assert panel.text.startswith(f"Level {10 - len(ahead)} of 10")
    if now:
        gap = abs(now - ahead[0])
        away = wording.figure(gap, mode) if mode.key == "blitz" else seconds(gap)
        assert panel.text.endswith(f"You are {away} away.")


def check_records(panel, games, mode):
    rows, best = [], None
    for game in filter(result, reversed(games)):
        if best is None:
            margin = "First result"
        elif game.score >= best.score:
            continue
        elif mode.key == "blitz" and game.turn > best.turn:
            margin = wording.figure(game.turn - best.turn, mode)
        else:
            margin = seconds(best.time_ms - game.time_ms)
        best = game
        rows.append((str(game.uuid), f"{wording.result(game)} {dates.day(game.day)} {margin}"))
    assert [(row["data-game"], row.text) for row in panel.all("tr", "data-game")] == rows[::-1]


def check_activity(page, every_game):
    solved = (game for game in every_game if game.is_finished and game.turn and not game.void)
    by_day, today = Counter(game.day for game in solved), timezone.localdate()
    first = today - timedelta(days=today.weekday(), weeks=25)
    assert [row.text for row in page.all("tbody")[-1].all("tr")] == [
        f"{dates.day(day)} {games}" for day, games in sorted(by_day.items()) if day >= first
    ]
    latest, streak = today if today in by_day else today - timedelta(days=1), 0
    while latest - timedelta(days=streak) in by_day:
        streak += 1
    assert figures(page).get("Day streak", ["0"]) == [str(streak)]


def test_every_figure_matches_a_plain_calculation(signed_in, player, mode):
    every_game = player.games.exclude(ended_at=None).order_by("-ended_at").prefetch_related("finds")
    games = list(filter(counts, every_game))
    first, last = games[80].day, games[30].day
    ranges = {
        "last=10": games[:10],
        "last=100": games[:100],
        "last=all": games,
        f"from={first}&to={last}": [game for game in games if first <= game.day <= last],
    }

    for query, chosen in ranges.items():
        page = main(signed_in, f"/stats/?mode={mode.key}&{query}")

        check_range(page.by_id("results"), chosen, mode)
        check_averages(page, games, mode)
        check_level(page.by_id("level"), games, mode)
        check_records(page.by_id("records"), games, mode)
        check_activity(page, every_game)
