from .best import Best, Period
from .daily import DailyDeal
from .game import Game, GameQuerySet
from .records import Board, Find, Hint, Miss

__all__ = ["Best", "Board", "DailyDeal", "Find", "Game", "GameQuerySet", "Hint", "Miss", "Period"]
