from statistics import median

import pytest
from django.db.models import F

from games.engine import differing_features, get_mode
from games.models import Find, Game, Summary
from games.services.summaries import summarise
from games.training.coach.habits import Overlooked
from games.training.presenters import long_view as presenter
from games.training.selectors import long_view as selector
from games.training.selectors.evidence import UsualGame
from tests.games.training.racers import add_races
from tests.games.views.markup import read

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def rows(part):
    return [[cell.text for cell in row.all("td")[1:]] for row in part.all("tbody")[0].all("tr")]


def medians(games):
    finds = list(Find.objects.filter(game__in=games))
    return [
        median(find.find_ms for find in finds if len(differing_features(find.cards)) == count)
        for count in (1, 2, 3, 4)
    ]


def long_share(games):
    times = [[find.find_ms for find in game.finds.all()] for game in games]
    times = [[min(ms, 15 * median(game)) for ms in game] for game in times]
    long_ms = sum(ms for game in times for ms in game if ms > 2.5 * median(game))
    return long_ms / sum(map(sum, times))


def test_the_figures_are_those_of_the_games_that_count(signed_in, player):
    games = add_races(player, 24)
    practice, held, void, unfinished = games[2], games[5], games[15], games[20]
    for game, change in ((practice, "practice"), (held, "held"), (void, "void")):
        Game.objects.filter(pk=game.pk).update(**{change: True})
    Game.objects.filter(pk=unfinished.pk).update(status="abandoned", score=None, time_ms=None)
    add_races(player, 3, mode="sprint10")
    counted = [game for game in games if game not in {practice, held, void}]
    halves = counted[:10], counted[10:]

    page = read(signed_in.get("/train/"))
    assert rows(page.by_id("typical-finds")) == [
        [f"{ms / 1000:.1f} s" for ms in medians(half)] for half in halves
    ]
    assert rows(page.by_id("long-searches")) == [[f"{long_share(half):.0%}"] for half in halves]
    for chart in ("typical-finds", "long-searches"):
        assert "That has not clearly changed." in page.by_id(chart).text
    latest = [f"{ms / 1000:.1f} s" for ms in medians(halves[1])]
    assert [figure.text for figure in page.by_id("typical-finds").all("b")] == latest
    assert page.by_id("habits") is None


def test_a_player_who_got_quicker_is_told_by_how_much(signed_in, player):
    games = add_races(player, 20)
    Find.objects.filter(game__in=games[:10]).update(find_ms=F("find_ms") * 3)
    Summary.objects.all().delete()
    summarise(games)
    first, last = (
        median(Find.objects.filter(game__in=half).values_list("find_ms", flat=True)) / 1000
        for half in (games[:10], games[10:])
    )
    sentence = f"A typical find took you {first:.1f} s at first, and takes {last:.1f} s now."
    page = read(signed_in.get("/train/"))
    assert sentence in page.by_id("typical-finds").text
    early, late = (medians(half)[2] / 1000 for half in (games[:10], games[10:]))
    assert f"3 features differ From {early:.1f} s to {late:.1f} s" in page.by_id("long-view").text
    assert "That has not clearly changed." in page.by_id("long-searches").text


def test_a_player_who_is_held_up_less_is_told_by_how_much(signed_in, player):
    games = add_races(player, 20)
    Find.objects.filter(game__in=games[:10], turn__lt=5).update(find_ms=40_000)
    Summary.objects.all().delete()
    summarise(games)
    first, last = long_share(games[:10]), long_share(games[10:])
    sentence = f"Long searches took {first:.0%} of your time at first, and take {last:.0%} now."
    assert sentence in read(signed_in.get("/train/")).by_id("long-searches").text


def test_an_interruption_is_no_long_search(signed_in, player):
    games = add_races(player, 20)
    before = rows(read(signed_in.get("/train/")).by_id("long-searches"))
    Find.objects.filter(game=games[-1], turn=3).update(find_ms=900_000)
    Summary.objects.all().delete()
    summarise(games)
    after = rows(read(signed_in.get("/train/")).by_id("long-searches"))
    assert int(after[1][0].rstrip("%")) == pytest.approx(int(before[1][0].rstrip("%")), abs=2)


def test_a_short_history_has_no_long_view(signed_in, player):
    add_races(player, 12)
    assert read(signed_in.get("/train/")).by_id("long-view") is None


def test_a_long_history_is_sampled_from_end_to_end(player, monkeypatch):
    monkeypatch.setattr(selector, "MOST_STRETCHES", 2)
    monkeypatch.setattr(selector, "SAMPLED_GAMES", 3)
    keys = [game.pk for game in add_races(player, 30)]
    stretches = selector.stretches_of(player, UsualGame(get_mode("classic"), 24))
    assert [sorted(set(one.searches.game)) for one in stretches] == [keys[4:15:5], keys[19::5]]


@pytest.mark.parametrize("habit", Overlooked)
def test_a_habit_comes_with_a_way_to_the_course(signed_in, player, monkeypatch, habit):
    add_races(player, 10)
    monkeypatch.setattr(presenter, "overlooked", lambda *_: [habit])
    habits = read(signed_in.get("/train/")).by_id("habits")
    assert "You often overlook" in habits.text
    assert habits.all("a")[0]["href"].startswith("/learn/method/")
