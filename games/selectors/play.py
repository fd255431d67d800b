"""What a running game shows beside its cards."""

from typing import NamedTuple

from games.engine import Cards, FoundCards
from games.engine.method import Narrowing
from games.models import Board, Game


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


def listed_finds(game: Game) -> list[Cards]:
    """The sets found so far, where their cards stay on the board."""
    if game.rules.found_cards is not FoundCards.STAY:
        return []
    return list(game.finds.order_by("turn").values_list("cards", flat=True))
