from .best import Best, Period, RankedBy
from .game import Game, GameQuerySet
from .records import Board, Find, Hint, Miss
from .summary import Summary

__all__ = [
    "Best",
    "Board",
    "Find",
    "Game",
    "GameQuerySet",
    "Hint",
    "Miss",
    "Period",
    "RankedBy",
    "Summary",
]
