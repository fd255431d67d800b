import pytest

from accounts.models import User
from games.engine import DECK
from games.models import Board, Find, Game, Miss
from games.presenters.review import present_step
from games.selectors.replay import Step


def steps_of(*find_times, extra=0):
    """A step for each find time, and a last one with no find."""
    steps = []
    for turn, find_ms in enumerate([*find_times, None]):
        board = Board(turn=turn, cards=DECK[:12], previous=(), sets=(), extra=extra)
        find = None if find_ms is None else Find(turn=turn, cards=DECK[:3], find_ms=find_ms)
        steps.append(Step(board, find))
    return steps


def shown(steps, turn, mode="classic"):
    return present_step(Game(mode=mode), steps, turn, User())


def test_stepping_stops_at_both_ends():
    steps = [shown(steps_of(1000, 2000), turn) for turn in range(3)]

    assert [(step.previous_turn, step.next_turn) for step in steps] == [(0, 1), (0, 2), (1, 2)]
    assert [step.is_first for step in steps] == [True, False, False]
    assert [step.is_last for step in steps] == [False, False, True]


def test_a_bar_is_as_tall_as_its_find_was_slow_and_tells_of_a_miss():
    steps = steps_of(4000, 1000)
    steps[1].misses.append((Miss(), ()))

    slow, quick = shown(steps, 0).timeline

    assert slow.height_percent == 4 * quick.height_percent > 0
    assert (slow.is_current, quick.is_current) == (True, False)
    assert slow.title.split() == ["Board", "1:", "4.00", "s"]
    assert quick.title.endswith("s, with a miss")


def test_instant_finds_have_flat_bars():
    assert [bar.height_percent for bar in shown(steps_of(0, 0), 0).timeline] == [0, 0]


@pytest.mark.parametrize(("mode", "noun"), [("classic", "set"), ("ultra", "ultra")])
def test_the_notes_name_what_the_mode_looks_for(mode, noun):
    taken, left = (shown(steps_of(1000, extra=3), turn, mode) for turn in (0, 1))

    assert taken.no_others_note == f"There was no other {noun} to find."
    assert left.no_others_note == f"No {noun} is left among these cards."
    assert taken.growth_note == f"This deal had no {noun} until 3 more cards came."


def test_a_board_that_did_not_grow_has_no_note_of_it():
    assert shown(steps_of(1000), 0).growth_note == ""
