"""What a page needs to show the outcome of its next claim without waiting for the reply."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from accounts.models import User
from games.engine import FoundCards, cards_ahead, code_of, find_sets
from games.models import Board

from .faces import Face, Look, button_ahead_of, face_of


@dataclass(frozen=True)
class CardsAhead:
    found: str
    """The sets found so far, where their cards stay on the board."""

    least: int | None = None
    """The fewest cards that the next board can have, or None if the next find ends the game."""

    buttons: str = ""
    given: tuple[Face, ...] = ()


def present_ahead(board: Board, viewer: User) -> CardsAhead | None:
    """A game whose cards are face down has none."""
    if not board.game.is_live:
        return None
    ahead = cards_ahead(board.as_table())
    if ahead is None:
        return CardsAhead(_found(board))
    look, is_short = Look.of(viewer), ahead.replaces_board
    buttons = (button_ahead_of(card, look, is_short=is_short) for card in ahead.cards)
    return CardsAhead(
        found=_found(board),
        least=ahead.least,
        buttons=SafeString("".join(buttons)),
        given=tuple(face_of(card, look) for card in ahead.given),
    )


def _found(board: Board) -> str:
    if board.game.rules.found_cards is not FoundCards.STAY:
        return ""
    found = (cards for cards in find_sets(board.cards) if cards not in board.sets)
    return " ".join(",".join(map(code_of, cards)) for cards in found)
