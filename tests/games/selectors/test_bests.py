from datetime import date

import pytest
from django.db import connection

from games.selectors.leaderboards import ranks_after
from games.selectors.moves import bests_on
from tests.factories import UserFactory
from tests.games.selectors.histories import SPRINT, sprints


def test_mondays_best_is_its_weeks_but_not_tuesdays(player, clock):
    (wednesday,) = sprints(player, clock, 10)
    clock.advance(days=5)
    (monday,) = sprints(player, clock, 20)

    def games(day):
        bests = bests_on(date(2026, 3, day), player.pk, SPRINT.key)
        return {period: best.game for (_, period), best in bests.items()}

    assert games(16) == {"day": monday, "week": monday, "all": wednesday}
    assert games(17) == {"week": monday, "all": wednesday}


def test_a_result_has_a_rank_on_each_of_its_boards_that_is_still_open(player, clock):
    sprints(UserFactory(), clock, 10)
    clock.advance(days=1)
    (game,) = sprints(player, clock, 20)

    def ranks():
        return {board.period: standing.rank for board, standing in ranks_after(game)}

    assert ranks() == {"day": 1, "week": 2, "all": 2}
    clock.advance(days=1)
    assert ranks() == {"week": 2, "all": 2}


def test_a_private_players_result_has_no_rank(db, clock):
    (game,) = sprints(UserFactory(is_private=True), clock, 20)
    assert ranks_after(game) == []


def test_a_results_ranks_agree_with_its_boards_through_ties_and_private_players(db, clock):
    sprints(UserFactory(is_private=True), clock, 10)
    games = [sprints(UserFactory(), clock, seconds)[0] for seconds in (20, 30, 20, 15)]
    for game, rank in zip(games, (2, 4, 3, 1), strict=True):
        places = ranks_after(game)
        assert [(standing.rank, standing.players) for _, standing in places] == [(rank, 4)] * 3
        assert all(board.standing_of(game.player_id) == standing for board, standing in places)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
def test_the_bests_of_other_days_add_no_work(player, clock):
    def steps_after(days):
        for _ in range(days):
            clock.advance(days=7)
            (game,) = sprints(player, clock, 20)
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        bests_on(game.day, player.pk, game.mode)
        ranks_after(game)
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    # From the fifth game on there is an all-time average to read too.
    assert steps_after(5) == steps_after(4)
