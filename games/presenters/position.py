"""The server's position, from which a page shows a claim's outcome before its reply comes."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from accounts.models import User
from games.engine import Ahead, Cards, FoundCards, cards_ahead, code_of
from games.models import Board

from .faces import Face, Look, button_ahead_of, face_of


@dataclass(frozen=True)
class Position:
    """forecast.js describes each part."""

    first_turn: int
    cards: str
    links: str
    given: str
    found: str
    next_find: str
    least_ahead: int | None
    order_ahead: str
    buttons_ahead: str
    given_ahead: list[Face]


def present_position(board: Board, viewer: User) -> Position | None:
    """A game that is paused, or has not started, gives no card away."""
    if not board.game.is_live:
        return None
    table, look = board.as_table(), Look.of(viewer)
    ahead = cards_ahead(table)
    buttons = (
        button_ahead_of(card, look, is_face_down=table.mode.is_face_down)
        for card in (ahead.cards if ahead else ())
    )
    return Position(
        first_turn=table.first_turn,
        cards=codes_of(board.cards),
        links=codes_of(links_of(board)),
        given=codes_of(board.given),
        found=" ".join(",".join(map(code_of, cards)) for cards in table.found),
        next_find=_next_find(ahead),
        least_ahead=ahead.least if ahead else None,
        order_ahead=" ".join(map(str, ahead.order)) if ahead else "",
        buttons_ahead=SafeString("".join(buttons)),
        given_ahead=[face_of(card, look) for card in ahead.given] if ahead else [],
    )


def codes_of(cards: Cards) -> str:
    return " ".join(map(code_of, cards))


def links_of(board: Board) -> Cards:
    """The previous set, where the next one takes a card from it."""
    return board.previous if board.game.rules.found_cards is FoundCards.CHAIN else ()


def _next_find(ahead: Ahead | None) -> str:
    if ahead is None:
        return "ends-game"
    return "replaces-board" if ahead.replaces_board else "keeps-board"
