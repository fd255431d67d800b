"""A script is a game's boards, all chosen beforehand. Each is replaced whole once it is solved."""

from typing import TypeAlias

from .cards import Cards
from .dealers import ROW

Script: TypeAlias = tuple[Cards, ...]


def split(board: Cards) -> tuple[Cards, Cards]:
    """The given cards, and those to pick from. The cards beyond whole rows are the given ones."""
    given = len(board) % ROW
    return board[:given], board[given:]
