from importlib import import_module

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from games import days
from games.engine import find_sets
from games.services.guests import adopt_guest
from games.services.lifecycle import start_game
from games.training.models import RETRY, Drill, SlowBoard
from games.training.selectors.queue import queue_of
from games.training.services.drills import Plan, deal_drill, plan_retry_of
from games.training.services.queue import QUEUE_LIMIT, catch_up
from tests.factories import UserFactory
from tests.games.training.drilling import begin_drill, play_with_slow_boards, show_me
from tests.playing import abandon, begin, board_of, chance, find, finish, play

QUICK_MS, MIDDLING_MS, SLOW_MS = 3000, 7000, 15_000


def queue(player):
    catch_up(player)
    return queue_of(player)


def days_until_due(player):
    state = queue(player)
    return 0 if state.due else state.next_due_on and (state.next_due_on - days.today()).days


def retry_when_due(player, clock, find_ms):
    clock.advance(days=days_until_due(player))
    finish(begin_drill(player, "retry"), clock, find_ms)
    return days_until_due(player)


def test_an_even_game_leaves_nothing_to_retry(player, clock):
    play(player, clock, "sprint10")

    assert queue(player) == (0, 0, None)


def test_a_slow_board_is_due_at_once_in_disguise(player, clock):
    original = play_with_slow_boards(player, clock, [3]).boards.get(turn=3)

    (board,) = begin_drill(player, "retry").script

    assert set(board) != set(original.cards)
    assert len(find_sets(board)) == len(original.sets)


def test_a_board_comes_back_after_1_3_and_7_days(player, clock):
    play_with_slow_boards(player, clock)

    assert [retry_when_due(player, clock, MIDDLING_MS) for _ in range(4)] == [1, 3, 7, 7]


def test_a_board_retires_after_two_quick_solves_and_stays_retired(player, clock):
    play_with_slow_boards(player, clock)

    assert [retry_when_due(player, clock, QUICK_MS) for _ in range(2)] == [1, None]
    clock.advance(days=30)
    assert queue(player) == (0, 0, None)


def test_a_slow_solve_starts_a_board_over(player, clock):
    play_with_slow_boards(player, clock)
    solves = (QUICK_MS, SLOW_MS, QUICK_MS, QUICK_MS)

    assert [retry_when_due(player, clock, ms) for ms in solves] == [1, 0, 1, None]


def test_a_board_whose_set_was_shown_comes_back(player, clock):
    game = begin_drill(player, "feature")
    show_me(game)
    finish(game, clock)

    assert queue(player).due == 1
    again = begin_drill(player, "retry")
    show_me(again)
    finish(again, clock)
    assert queue(player).due == 1


def test_the_board_on_which_a_player_gave_up_is_queued(player, clock):
    game = begin(player)
    for _ in range(4):
        clock.advance(seconds=4)
        find(game)
    stuck_on = board_of(game)
    clock.advance(seconds=50)
    abandon(game)

    assert queue(player).due == 1
    assert player.slow_boards.get().cards == stuck_on.cards


def test_a_board_left_for_minutes_is_not_a_slow_one(player, clock):
    game = begin(player, "sprint10")
    clock.advance(minutes=10)
    finish(game, clock)

    assert queue(player).due == 0


def test_running_games_and_modes_with_other_rules_feed_nothing(player, clock):
    for mode in ("chain", "ultra", "daily"):
        play_with_slow_boards(player, clock, mode=mode)
    running = begin(player)
    for seconds in (4, 4, 4, 40):
        clock.advance(seconds=seconds)
        find(running)

    assert queue(player).due == 0


def test_the_queue_is_bounded(player, clock):
    for _ in range(QUEUE_LIMIT // 3 + 3):
        play_with_slow_boards(player, clock, [1, 2, 3])

    assert queue(player).due == QUEUE_LIMIT
    assert queue(player).due == QUEUE_LIMIT


def test_a_guests_queue_joins_their_account(player, clock):
    guest = UserFactory(guest=True)
    play_with_slow_boards(guest, clock)
    retry_when_due(guest, clock, QUICK_MS)

    adopt_guest(guest, player)

    assert days_until_due(player) == 1


def play_plan(plan, clock):
    game = deal_drill(plan, RETRY)
    return finish(start_game(plan.player, game.uuid).game, clock, MIDDLING_MS)


def test_retrying_a_retry_plays_the_same_boards_and_queues_no_copy(player, clock):
    game = source = play_with_slow_boards(player, clock)

    for _ in range(3):
        game = play_plan(plan_retry_of(game, chance), clock)
        assert set(game.drill.retried) == set(source.slow_boards.values_list("pk", flat=True))

    assert queue(player)[:2] == (0, 5)


def test_a_retry_can_be_retried_after_its_boards_have_left_the_queue(player, clock):
    source = play_with_slow_boards(player, clock)
    retry = play_plan(plan_retry_of(source, chance), clock)
    source.delete()

    assert len(plan_retry_of(retry, chance).script) == 5
    assert player.slow_boards.count() == 5


def test_the_copies_that_an_earlier_release_queued_are_merged(player, clock):
    source = play_with_slow_boards(player, clock)
    game = play_plan(plan_retry_of(source, chance), clock)
    originals = set(game.drill.retried)
    for _ in range(2):
        row = {"player": player, "game": game, "took_ms": 1, "usual_ms": 1, "due_on": days.today()}
        plan = Plan(player, chance)
        plan.add_retries(
            [SlowBoard.objects.create(turn=n, cards=game.script[n], **row) for n in range(5)]
        )
        game = play_plan(plan, clock)
    source.slow_boards.filter(turn=3).update(due_on=None)
    shown = begin_drill(player, "feature")
    show_me(shown)
    finish(shown, clock)
    assert sum(queue(player)[:2]) == 15

    migration = import_module("games.training.migrations.0002_merge_copies")
    migration.merge_copies(apps, connection.schema_editor())

    assert sum(queue(player)[:2]) == 6
    assert (source.slow_boards.count(), shown.slow_boards.count()) == (5, 1)
    assert all(set(one.retried) == originals for one in Drill.objects.filter(game__mode="retry"))
    call_command("verify_games")


def test_the_board_on_which_a_blitz_ended_is_queued(player, clock):
    game = begin(player, "blitz")
    for _ in range(30):
        clock.advance(seconds=4)
        find(game)
    finish(game, clock, 60_000)

    assert queue(player).due == 1
    assert player.slow_boards.values_list("turn", "took_ms").get() == (30, 60_000)


def test_the_board_on_which_a_player_restarted_is_queued(player, clock):
    game = begin(player)
    clock.advance(seconds=4)
    find(game)
    clock.advance(seconds=50)
    begin(player)

    assert queue(player).due == 1
    assert player.slow_boards.get().cards == board_of(game).cards


def test_a_board_that_was_shown_and_then_left_comes_back(player, clock):
    game = begin_drill(player, "feature")
    clock.advance(seconds=4)
    show_me(game)
    abandon(game)

    assert queue(player).due == 1


def test_leaving_a_retry_at_once_is_no_quick_solve(player, clock):
    play_with_slow_boards(player, clock)
    abandon(begin_drill(player, "retry"))

    assert queue(player).due == 1
