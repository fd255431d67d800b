from games import days
from games.engine import find_sets
from games.services.guests import adopt_guest
from games.training.selectors.queue import queue_of
from games.training.services.queue import QUEUE_LIMIT, catch_up
from tests.factories import UserFactory
from tests.games.training.drilling import begin_drill, play_with_slow_boards, show_me
from tests.playing import abandon, begin, board_of, find, finish, play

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
