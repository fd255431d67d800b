"""A sheet's puzzles. Teachers keep its address, so what a seed gives must never change."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.engine import Cards, Mode, Sets, find_sets, get_mode, seeded
from games.engine.building import Draws, one_set_board, third_card_board
from games.engine.dealers import Puzzle

# A level takes its deck and the size of its boards from a mode.
LEVELS = {"junior": get_mode("junior"), "full": get_mode("classic")}


class Kind(NamedTuple):
    name: str
    task: str
    build: Callable[[Mode, Draws], Cards]
    puzzles: int
    """How many fill a page."""

    sets: int
    """In each puzzle."""

    turn: int
    """Each kind draws from its own turn of the seed, so that no sheet gives another away."""


def _third_card(level: Mode, draws: Draws) -> Cards:
    return third_card_board(draws, level.deck)


def _one_set(level: Mode, draws: Draws) -> Cards:
    return one_set_board(level.board_size, None, False, draws, level.deck)


def _six_sets(level: Mode, draws: Draws) -> Cards:
    # This is the Daily's dealer, and no Daily has a seed below zero.
    seed = -1 - draws.randbelow(2**63)
    return Puzzle(set_count=6).open(level, (), seed, ()).cards


KINDS = {
    "third": Kind(
        gettext_noop("Third card"),
        gettext_noop("Which card makes a set with the first two? Write its letter in the box."),
        _third_card,
        puzzles=6,
        sets=1,
        turn=0,
    ),
    "one": Kind(
        gettext_noop("Find the one set"),
        gettext_noop("Each puzzle has just one set. Write its three letters in the box."),
        _one_set,
        puzzles=4,
        sets=1,
        turn=1,
    ),
    "six": Kind(
        gettext_noop("Find all six sets"),
        gettext_noop(
            "Write the three letters of each set in a box. A card can be in several sets."
        ),
        _six_sets,
        puzzles=2,
        sets=6,
        turn=2,
    ),
}


def boards_of(kind: Kind, level: Mode, seed: int) -> list[Cards]:
    """No two have the same answer."""
    draws = Draws(seeded(seed, kind.turn))
    boards: dict[Sets, Cards] = {}
    while len(boards) < kind.puzzles:
        board = kind.build(level, draws)
        sets = find_sets(sorted(board))
        # Two wrong third cards can make a set with a given one, which would muddle a beginner.
        if len(sets) == kind.sets:
            boards.setdefault(sets, board)
    return list(boards.values())
