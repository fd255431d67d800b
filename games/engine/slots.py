"""Where cards lie. They stay put, so that a player's picture of the board stays true."""

from itertools import chain

from .cards import Cards


def place(board: Cards, taken: Cards, dealt: Cards) -> Cards:
    """The board after `taken` cards leave it and `dealt` ones arrive.

    New cards fill the emptied slots and then go last. If the board shrinks, only the cards in the
    slots that disappear move, into the holes.
    """
    size = len(board) + len(dealt) - sum(card in board for card in taken)
    fillers = chain(dealt, (card for card in board[size:] if card not in taken))
    return (*[next(fillers) if card in taken else card for card in board[:size]], *fillers)
