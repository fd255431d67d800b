"""What a running game shows beside its cards."""

from typing import NamedTuple

from games.engine import Cards
from games.engine.method import Narrowing
from games.models import Board


class Hints(NamedTuple):
    """What the hints on one board have shown."""

    cards: Cards = ()
    narrowing: Narrowing | None = None

    def __bool__(self) -> bool:
        return bool(self.cards or self.narrowing)

    @property
    def look(self) -> Cards:
        return self.narrowing.look if self.narrowing else ()


def hints_on(board: Board) -> Hints:
    game = board.game
    # Only practice games have hints, which spares ranked play the query.
    if not (game.practice and game.is_live):
        return Hints()
    shown = list(game.hints.filter(turn=board.turn).order_by("pk").values_list("card", flat=True))
    narrowing = game.rules.hint.narrowing(board.as_table()) if None in shown else None
    return Hints(tuple(card for card in shown if card is not None), narrowing)
